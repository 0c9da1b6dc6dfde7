# Python 3.11 or later is all that these need. Without uv on the PATH, one is installed in .tools.
PYTHON ?= python3
UV := $(shell command -v uv || echo .tools/bin/uv)
RUN := $(UV) run --locked

# Each is a version, which uv finds or downloads, or the path of an interpreter.
LOWEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
LIBRARY_TESTS := tests/released tests/content/test_conversion.py tests/content/test_positions.py \
	tests/saves/format/test_journal.py tests/tui/terminal tests/tui/test_manual.py \
	tests/tui/commands/test_simulate.py tests/tui/server/test_authenticator.py \
	tests/tui/server/test_limits.py tests/tui/test_snapshots.py

# The tests start the game dozens of times, and each start would compile it afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: reference play test soak long-soak test-lowest test-newest lint bench wheel

play: $(UV)
	$(RUN) --no-dev posse

PYTEST := $(RUN) pytest -n auto --dist loadfile -q

test: $(UV)
	$(PYTEST) -m "not soak"

# Whole games, fuzzing and kills, on a few seeds, and the other slow tests.
soak: $(UV)
	$(PYTEST) -m soak

# Every test, on far more seeds. It takes hours.
long-soak: $(UV)
	POSSE_SOAK_GAMES=2000 POSSE_SOAK_KEYS=40 POSSE_SOAK_MAPS=20 POSSE_SOAK_PACKS=500 \
	POSSE_SOAK_RUNS=300 POSSE_SOAK_KILLS=200 POSSE_MUTATIONS=300 $(PYTEST)

# The tests that lean hardest on our libraries, in a fresh environment that ignores the lock.
test-lowest: VERSIONS := lowest-direct
test-lowest: INTERPRETER := $(LOWEST_PYTHON)
test-newest: VERSIONS := highest
test-newest: INTERPRETER := $(NEWEST_PYTHON)
test-lowest test-newest: $(UV)
	$(UV) venv --quiet --clear --python $(INTERPRETER) .tools/$@
	$(UV) pip install --python .tools/$@ --resolution $(VERSIONS) --editable . --group dev
	.tools/$@/bin/pytest -n auto --dist loadfile -q -m "not soak" $(LIBRARY_TESTS)

bench: $(UV)
	$(RUN) python -m benchmarks.keys
	$(RUN) python -m benchmarks.sweep
	$(RUN) python -m benchmarks.traffic .tools/rounds
	$(RUN) python -m benchmarks.slowest_key
	$(RUN) python -m benchmarks.pace
	$(RUN) python -m benchmarks.continuing
	$(RUN) python -m benchmarks.replay
	$(RUN) python -m benchmarks.exports
	$(RUN) python -m benchmarks.load .tools/players
	$(RUN) python -m benchmarks.skirmishes
	$(RUN) --group bench python -m benchmarks.throughput

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

# The pages in docs/reference, from the classes that packs are read into.
reference: $(UV)
	$(RUN) python -m content.reference docs/reference

wheel: $(UV)
	$(UV) build --wheel

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
