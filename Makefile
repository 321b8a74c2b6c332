# Each target makes its own environment in .venv. Only Python 3.13 or later is needed.
PYTHON ?= python3
BIN := .venv/bin
# Modules are compiled when first used, and not all at once by pip.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab test lint test-js lessons bench

lab: .venv/installed-video
	$(BIN)/hclust-teach lab $(ARGS)

# Progress bars are off: on a slow computer, one would show up in a notebook's output.
# The browser tests wait a lot, so three workers keep two cores busy, with a thread each.
# conftest.py sorts the tests into groups, and each group goes to one worker.
test: lint .venv/nbgrader
	TQDM_DISABLE=1 OMP_NUM_THREADS=1 PYTHONPATH="$(CURDIR)/tests/left_out" \
		$(BIN)/pytest -n 3 --dist loadgroup --no-loadscope-reorder

lint: .venv/installed-test test-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

ifneq ($(shell command -v npm),)
test-js: node_modules/installed
	node_modules/.bin/eslint --max-warnings 0 hclust_teach
	node_modules/.bin/tsc
else ifdef CI
test-js:
	$(error npm is not on the PATH, and CI must run ESLint and tsc. Install Node.js 26 or later)
else
test-js:
	@echo "Skipping ESLint and tsc, because npm is not on the PATH."
endif

lessons: .venv/installed-test .venv/nbgrader
	$(BIN)/python tools/refresh_lessons.py

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --editable ".[$*]"
	touch $@

# Apart from the rest, or JupyterLab would load its extensions. The test extra has what it imports.
.venv/nbgrader: | .venv/installed-test
	$(BIN)/pip install --quiet --no-deps --target $@ "nbgrader>=0.9.5"

node_modules/installed: package.json
	npm install --include=dev --no-package-lock --ignore-scripts --no-audit --no-fund
	touch $@
