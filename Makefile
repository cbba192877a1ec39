PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet
install = $(PIP) --constraint constraints.txt $(1)
ifeq ($(shell uname -s),Darwin)
# OpenCV and cbor2 stop making wheels for older Macs first, and building them needs compilers.
install = $(PIP) --constraint constraints.txt --only-binary :all: $(1) || \
	{ echo "Trying the newest versions that have wheels for this Mac."; $(PIP) --prefer-binary $(1); }
endif
# pip's own build environment ignores --constraint, so the build backend is installed first and used in its place.
BACKEND := hatchling editables
# Piper is a separate program, which `companion voice` installs from the same tested versions.
VOICE := piper-tts
UPGRADE ?= --upgrade
NEW_ENOUGH = $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Race Companion needs Python 3.11 or newer; try: make PYTHON=python3.11")'
export PATH := $(CURDIR)/.tools/bin:$(PATH)
# pip would ask PyPI for its own newest version.
export PIP_DISABLE_PIP_VERSION_CHECK := 1
# NumPy's idle threads would spin, and slow the tests beside them.
export OPENBLAS_NUM_THREADS := 1

.PHONY: run demo card setup test quick lint tools bench soak format translations versions
.PHONY: check-wheel check-launcher check-installer check-tv check-card check-arm64 check-engines check-windows

run: setup
	@$(BIN)/companion run $(ARGS)

demo: setup
	@$(BIN)/companion demo $(ARGS)

card:
	@$(NEW_ENOUGH)
	@$(PYTHON) -m tools.make_card

setup: .venv/product

# The tests start the command many times, and it starts sooner from bytecode.
test: export PYTHONDONTWRITEBYTECODE :=
test: lint
	$(BIN)/pytest -q -n 4 --dist worksteal $(ARGS)

# The rules, the table, the caller and what is stored: no browser, device or download.
quick: export PYTHONDONTWRITEBYTECODE :=
quick: .venv/checks
	$(BIN)/ruff check .
	$(BIN)/pytest -q -n 2 --dist worksteal tests/caller tests/games tests/storage tests/table tests/test_languages.py \
		--ignore tests/games/test_third_game.py --ignore tests/games/v65/test_devices.py $(ARGS)

lint: tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types
	@if [ -d node_modules ]; then npm run lint; else echo "Skipped the JavaScript lint: Node.js could not be had."; fi

tools: .venv/checks
	$(BIN)/python -m tools.install_test_tools

bench: tools
	$(BIN)/python -m tools.bench_odds
	$(BIN)/python -m tools.bench_caller
	$(BIN)/python -m tools.bench_lights
	$(BIN)/python -m tools.tv.bench_frames
	$(BIN)/python -m tools.load.bench_speed
	$(BIN)/python -m tools.load.bench_size
	$(BIN)/python -m tools.load.bench_history
	$(BIN)/python -m tools.load.bench_restore
	$(BIN)/python -m tools.load.bench_sound
	$(BIN)/python -m tools.load.bench_rig

soak: tools
	KILLS=500 EVENINGS=500 FUZZ=20000 $(BIN)/pytest -q -s tests/faults
	$(BIN)/python -m tools.load.soak

check-wheel check-launcher check-installer check-tv check-card check-arm64: tools
	$(BIN)/python -m tools.$(subst -,_,$@)

check-windows: tools
	$(BIN)/python -m tools.check_windows $(ARGS)

check-engines: tools
	$(BIN)/python -m tools.tv.check_engines

format: tools
	$(BIN)/ruff format .
	npm run format

translations: setup
	$(BIN)/python -m tools.translations $(ARGS)

# Needs no set-up, which fails for as long as the two files disagree.
versions: | $(BIN)/pip
	$(PIP) 'uv>=0.13'
	printf '%s\n' $(BACKEND) $(VOICE) | $(BIN)/uv pip compile pyproject.toml - --all-extras --universal --python-version 3.11 \
		--only-binary :all: --annotation-style line --custom-compile-command 'make versions' --quiet $(UPGRADE) \
		--output-file constraints.txt
	$(BIN)/python -m tools.check_versions

$(BIN)/pip:
	@$(NEW_ENOUGH)
	$(PYTHON) -m venv .venv

.venv/product: EXTRAS := camera
.venv/checks: EXTRAS := camera,test
.venv/product .venv/checks: pyproject.toml constraints.txt | $(BIN)/pip
	$(call install,$(BACKEND))
	$(call install,--no-build-isolation --editable '.[$(EXTRAS)]')
	@touch $@ .venv/product
