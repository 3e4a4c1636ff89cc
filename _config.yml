title: Worked Exercises in Machine Learning
author: ""
copyright: ""
only_build_toc_files: true
# only_build_toc_files still reads dot-folders such as .venv.
exclude_patterns: [".*", "**/.*", _build, dist, docs, helpers, my-work, src, tests, tools]

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: error  # a warning in a cell is a fault in the chapter

html:
  home_page_in_navbar: true

sphinx:
  extra_extensions: [ml_exercises.publishing.pages]
  config:
    myst_heading_anchors: 3  # lets a link name a heading of another chapter
    nb_render_markdown_format: myst  # derivations are Markdown outputs that hold mathematics
    nb_merge_streams: true  # or one cell's printing may land in two boxes
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_static_path: [book/_static]
    html_show_copyright: false
    html_context:
      default_mode: auto  # left unset, the theme logs an error on every page
