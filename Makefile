PYTHON ?= python3
BIN := .venv/bin
COMPAT := tests/compatibility

.PHONY: demo test test-slow test-browsers test-windows windows lint bench reference catalogues migration

demo: .venv/has-app
	$(BIN)/mastermind demo

test: .venv/has-test
	$(BIN)/pytest -n auto -m "not slow"

# Whole days, staged faults, and whatever needs Chromium.
test-slow: .venv/has-test
	$(BIN)/pytest -n auto -m slow

# Firefox, WebKit and axe-core. What is missing fails, and says how to install it.
test-browsers: .venv/has-browsers $(COMPAT)/node_modules
	MASTERMIND_NO_SKIPS=1 $(BIN)/pytest tests/web/engines

lint: .venv/has-lint $(COMPAT)/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node $(COMPAT)/lint.js

# make bench ONLY="moves faults" runs just those.
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

windows: $(BIN)/pip
	$(BIN)/python -m tests.compatibility.windows.build

# make test-windows ONLY="tests/store -x" passes that to pytest.
test-windows: windows
	$(BIN)/python -m tests.compatibility.windows.wine $(ONLY)

reference: .venv/has-test
	$(BIN)/python -m tests.reference

# make catalogues NEW=de begins a new language too.
catalogues: .venv/has-test
	$(BIN)/python -m tests.messages.catalogues $(NEW)

migration: .venv/has-lint
	$(BIN)/python -m tournament_migrations.draft "$(NAME)"
	$(BIN)/ruff format --quiet migrations

$(COMPAT)/node_modules: $(COMPAT)/package.json
	cd $(COMPAT) && npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-app: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
