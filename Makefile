# Each target makes its own environment, in .venv, from the versions in constraints.txt.
PYTHON ?= python3
OLDEST_PYTHON ?= 3.12
PROFILE ?= default
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: book lab test lowest lint browser benchmarks pins

book: .venv/book
	$(BIN)/ldaproto book --profile $(PROFILE)

lab: .venv/book
	$(BIN)/ldaproto notebooks my-notebooks
	$(BIN)/jupyter lab my-notebooks

test: .venv/test
	$(BIN)/python -m pytest

# The library's tests on the oldest versions that pyproject.toml allows. uv fetches that Python.
lowest: .venv/book
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv venv --quiet --clear --seed --no-project --python $(OLDEST_PYTHON) .venv/lowest
	$(BIN)/uv pip compile pyproject.toml --quiet --resolution lowest-direct --python .venv/lowest \
		--extra asian --extra formats --extra lemmas --output-file .venv/lowest.txt
	.venv/lowest/bin/python -m pip install --quiet --requirement .venv/lowest.txt \
		--editable . gensim hypothesis pytest xlwt
	.venv/lowest/bin/python -m pytest --ignore tests/publishing --ignore tests/sampler/test_cluster.py

lint: .venv/check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

browser: book .venv/check
	$(BIN)/python -m pytest -m browser

benchmarks: .venv/check
	$(BIN)/python -m benchmarks

pins: .venv/book
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --quiet --upgrade --universal --python-version 3.12 \
		--all-extras --no-header --no-annotate --output-file constraints.txt

.venv/book: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) --editable ".[book]"
	touch $@

.venv/test: .venv/book
	$(INSTALL) --editable ".[test]"
	touch $@

.venv/check: .venv/book
	$(INSTALL) --editable ".[check]"
	$(INSTALL) --no-deps pyLDAvis==3.4.1
	touch $@
