PYTHON ?= python3
TORCH ?= torch==2.13.0
BIN := .venv/bin
INSTALLED := .venv/.installed
FAST := $(addprefix tests/,evaluation language report runtime sources transforms userdata) \
	$(addprefix --ignore=tests/,evaluation/test_run_folder.py evaluation/test_score.py \
		report/test_page.py runtime/test_workers.py sources/fever/test_retriever.py \
		transforms/paper/test_birthday.py transforms/paper/test_person_rev.py)

# A file's tests share their models, so each file goes to one process.
# Tests start many more, and without bytecode each would compile the package again.
PYTEST := OMP_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/pytest \
	--numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-real-data test-fast parses lint

# Build the sample, and score a small checkpoint on it.
demo: $(INSTALLED)
	$(BIN)/python builders/build.py all --source sample
	$(BIN)/python eval/run.py --model cross-encoder/nli-MiniLM2-L6-H768 --source sample \
		--limit 400 --output runs/demo --overwrite

test: $(INSTALLED)
	$(PYTEST) -m 'not real_data and not large_model'

# These build configurations from real SNLI and FEVER files, and are skipped without them.
test-real-data: $(INSTALLED)
	$(PYTEST) -m 'real_data and not large_model'

# The tests that build no dataset, train nothing and start no browser.
test-fast: $(INSTALLED)
	$(BIN)/pytest -m 'not slow and not real_data and not large_model' $(FAST)

# Store the large parser's parses of the sentences that the rules' tests use.
parses: $(INSTALLED)
	rm -f tests/fixtures/parses.jsonl
	ADVERSARIAL_NLI_RECORD_PARSES=1 $(BIN)/pytest -m 'not slow and not real_data' \
		tests/language tests/transforms

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# PyTorch comes first, at the release that the tests and the published figures use.
# For another, pass what pip should install, as in `make demo TORCH=torch==2.11.0`.
$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet $(TORCH)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
