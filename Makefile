# Each target sets up what it needs, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: try run test lint docs bench

try: .venv/.with-try
	$(BIN)/derring try

run: .venv/.with-postgres
	$(BIN)/derring run

test: .venv/.with-dev
	$(BIN)/pytest -n auto

lint: .venv/.with-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/.with-dev
	$(BIN)/python -m bot.app.reference docs/commands.md
	$(BIN)/python -m bot.app.file_schema docs/character.schema.json
	$(BIN)/python -m bot.app.pack_schema docs/pack.schema.json

bench: .venv/.with-dev
	$(BIN)/python -m benchmarks $(ARGS)

.venv/.with-%: pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	touch $@
