# Needs only Python 3.11 or newer. Everything is installed in .venv.
PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python3.14 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
UV_INSTALL := $(BIN)/uv pip install --python $(BIN)/python

.PHONY: run ui test lint install pins wheel

## Build everything on the samples, or on your own papers: make run ARGS=path/to/papers
run: install
	$(BIN)/figtrace run $(ARGS)
	@echo "In this checkout the command is $(BIN)/figtrace, and 'make ui' opens the UI."

## Serve the Dagster UI.
ui: install
	$(BIN)/figtrace ui $(ARGS)

## Run every check.
test: lint
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt | $(BIN)/uv
	$(UV_INSTALL) --compile-bytecode --requirement requirements.txt
	$(UV_INSTALL) --no-deps --editable .
	touch $@

$(BIN)/uv:
	$(if $(PYTHON),,$(error figtrace needs Python 3.11 or newer; name yours with PYTHON=))
	@# Debian's Python comes without ensurepip, and may have a pip of its own.
	$(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet uv \
		|| { $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install --quiet uv; }

## Write requirements.txt from pyproject.toml. Pins stay as they are, unless ARGS=--upgrade.
pins: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command 'make pins' --quiet --output-file requirements.txt $(ARGS)

## Build dist/figtrace-*.whl.
wheel: | $(BIN)/uv
	$(BIN)/uv build --wheel --python $(BIN)/python
