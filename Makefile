PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test test-quick test-lowest lint pictures clean

play: .venv/.play
	@$(BIN)/whomp

test: .venv/.test
	$(BIN)/whomp prepare
	$(BIN)/pytest -q -rs -n auto

# The rules, bots, saves and the stateful test, and a little of the screens.
test-quick: .venv/.test
	$(BIN)/pytest -q -n auto tests/core tests/ai tests/saves tests/invariants \
		tests/release/test_transcripts.py tests/club/test_parity.py tests/tui/test_board.py

# The tests again, with the oldest version of each dependency that pyproject.toml allows.
test-lowest: | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check uv
	$(BIN)/uv venv -q --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip install -q --python .venv/lowest --resolution lowest-direct -e '.[test]'
	.venv/lowest/bin/whomp prepare
	.venv/lowest/bin/pytest -q -rs -n auto

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@for part in core ai saves tui; do test -f .typing/whomp/$$part/__init__.py \
		|| { echo ".typing/whomp/$$part must be a link to $$part/"; exit 1; }; done
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports

pictures: .venv/.test
	$(BIN)/python -m tests.pictures

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Whomp needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	@echo "Installing Whomp into .venv (once)..."
	@$(BIN)/pip install -q --disable-pip-version-check -e .
	@nice $(BIN)/whomp prepare >/dev/null 2>&1 &
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q --disable-pip-version-check -e '.[$*]'
	@touch $@
