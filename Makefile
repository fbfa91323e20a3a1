PYTHON ?= python3
BIN := .venv/bin

.PHONY: check test lint bench

check: .venv/installed
	$(BIN)/pytest theorems -n auto --maxprocesses 4 --dist loadfile

test: .venv/installed
	$(BIN)/pytest tests

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/python benchmarks/worst_cases.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/documents.py
	$(BIN)/python benchmarks/commands.py

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
