# Each target makes its own environment in .venv. Only Python 3.11 or later is needed.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lessons bench

lab: .venv/installed-video
	$(BIN)/hclust-teach lab $(ARGS)

# Progress bars are off: on a slow computer, one would show up in a notebook's output.
test: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	TQDM_DISABLE=1 $(BIN)/pytest -n 2 --dist loadscope

lessons: .venv/installed-test
	$(BIN)/python tools/refresh_lessons.py

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ARGS)

.venv/installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
