PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test lint

# Build the sample, and score a small checkpoint on it.
demo: $(INSTALLED)
	$(BIN)/python builders/build.py --source sample
	$(BIN)/python eval/run.py --model cross-encoder/nli-MiniLM2-L6-H768 --source sample \
		--output runs/demo --overwrite

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# PyTorch comes first, at the release that the tests and the published figures use.
$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
