# Paths are relative, so that the folder's name may hold a space.
PYTHON ?= python3
RUN := .venv/bin/python
LOWEST := _build/lowest
# Kernels and test workers already fill the cores.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
# Every kernel runs PYTHONSTARTUP first. Without loadscope, xdist would split one notebook over several kernels.
FATAL_WARNINGS := PYTHONSTARTUP="$(CURDIR)/tests/fatal_warnings.py"
PYTEST := -m pytest -q --nbval-lax --nbval-current-env -n auto --dist loadscope
# The first release's own code for these chapters fails on scipy 1.15 and matplotlib 3.8.4, as it always did.
NEVER_RAN_ON_LOWEST := -k "not (released_notebook and (05-svm or 12-l1))"

.PHONY: help book lab pdf dist test test-site test-dist test-lowest bench mutate seeds clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

book: .venv/installed ## Execute the chapters and write _build/html [STRICT=1 makes warnings fatal]
	@STRICT="$(STRICT)" $(RUN) tools/build_book.py

lab: .venv/installed-lab ## Open JupyterLab on your own worksheets and notebooks, in my-work/
	@.venv/bin/ml-exercises my-work --lab $(LAB_OPTIONS)

pdf: .venv/installed ## Write _build/pdf/book.pdf and problems.pdf (needs LaTeX)
	@$(RUN) tools/build_pdf.py

dist: .venv/installed-dist ## Write a wheel and an sdist to dist/
	$(RUN) -m build

test: .venv/installed ## Run ruff, mypy, the unit tests and every notebook
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check .
	$(RUN) -m mypy
	$(ONE_THREAD) $(FATAL_WARNINGS) $(RUN) $(PYTEST)

test-site test-dist: STRICT := 1

test-site: book .venv/installed-site ## Check the built pages and JupyterLab in Chromium
	$(RUN) -m pytest -q -n auto tests/site

test-dist: book .venv/installed-dist ## Install the wheel in a clean environment and use it
	$(RUN) -m pytest -q tests/dist

test-lowest: ## Run the tests on the lowest versions that pyproject.toml allows (needs Python 3.11)
	$(PYTHON) -m venv $(LOWEST)
	$(PYTHON) tools/lowest_versions.py > $(LOWEST)/versions.txt
	$(LOWEST)/bin/python -m pip install --quiet -r requirements.txt -c $(LOWEST)/versions.txt
	$(ONE_THREAD) $(FATAL_WARNINGS) $(LOWEST)/bin/python $(PYTEST) $(NEVER_RAN_ON_LOWEST)

bench: book .venv/installed-site ## Time the build, the pages, the worksheets and the chapters
	@$(RUN) tools/bench.py

mutate: .venv/installed ## Plant faults and count those caught [SEED=1 CHAPTER=06 FAULTS=20]
	@$(ONE_THREAD) $(RUN) tools/mutate.py --seed "$(or $(SEED),1)" --chapter "$(CHAPTER)" --faults "$(or $(FAULTS),20)"

seeds: .venv/installed ## Run the chapters under ten other random seeds [CHAPTER=06]
	@$(RUN) tools/seeds.py "$(CHAPTER)"

clean: ## Delete _build/ and dist/; my-work/ stays
	rm -rf _build dist

.venv/installed: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.11 ...")'
	@echo "Setting up .venv, which takes a minute or two"
	@$(PYTHON) -m venv .venv
	@$(RUN) -m pip install --quiet -r requirements.txt
	@touch $@

.venv/installed-lab: PACKAGES := -e ".[lab]"
.venv/installed-site: PACKAGES := -e ".[lab]" playwright axe-playwright-python
.venv/installed-dist: PACKAGES := build
.venv/installed-lab .venv/installed-site .venv/installed-dist: .venv/installed
	$(RUN) -m pip install --quiet $(PACKAGES)
	@touch $@
