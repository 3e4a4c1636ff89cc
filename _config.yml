title: Worked Exercises in Machine Learning
author: ""
copyright: ""
only_build_toc_files: true
# only_build_toc_files still reads dot-folders such as .venv.
exclude_patterns: [".*", "**/.*", _build, dist, docs, helpers, my-work, src, tests, tools]

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: remove-warn  # a library's warning must not stop a reader's build; STRICT=1 makes it fatal

latex:
  use_jupyterbook_latex: false  # publishing/paper.py lays out the PDFs

sphinx:
  config:
    # In place of Jupyter Book's own list, whose unused extensions add scripts to every page; Thebe's throws an error.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_book_theme
      - sphinx_comments  # adds nothing, but Jupyter Book sets its option
      - sphinx_copybutton
      - sphinx_external_toc
      - ml_exercises.publishing.pages
      - ml_exercises.teaching.downloads
    myst_enable_extensions: [dollarmath, tasklist]
    myst_enable_checkboxes: true  # a reader can tick a task list
    myst_heading_anchors: 4  # lets a link name a heading of another chapter
    nb_render_markdown_format: myst  # derivations are Markdown outputs that hold mathematics
    nb_merge_streams: true  # or one cell's printing may land in two boxes
    html_show_copyright: false
    html_copy_source: false  # the notebooks are in downloads/
    html_use_index: false  # book/terms.md is the index
    html_theme_options:
      home_page_in_toc: true
      search_bar_text: Search this book
      show_toc_level: 2  # the parts of the exercise
      use_download_button: false
      use_fullscreen_button: false
