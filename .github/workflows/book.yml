name: Book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  site:  # every check, both PDFs, and the site that is published
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: CHROMIUM="$(command -v google-chrome)" .ci/run  # the runner's own browser; Ubuntu's Chromium is a snap
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  versions:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", targets: test-lowest }
          - { python: "3.x", targets: test book STRICT=1 }  # 3.x is the newest release
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
          cache: pip
      - run: make ${{ matrix.targets }}

  systems:  # a reader's route, which needs no make
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install . nbval
      - run: ml-exercises my-work
      - run: python -m pytest -q --nbval-lax --nbval-current-env my-work

  deploy:
    if: github.event_name == 'push'
    needs: [site, versions]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
