PYTHON ?= python3
BIN := .venv/bin
# Nothing is compiled: a missing wheel is an error. causaldata is only data, and has no wheel.
PINS := --constraint requirements.txt --only-binary :all: --no-binary causaldata --no-binary proofbook
WEB_TOOLS := from proofbook.publish.downloads import node_modules; print(node_modules(tools=True))

.PHONY: book test lint soak bench pins browser clean
.DELETE_ON_ERROR:

book: .venv/installed-book
	@$(BIN)/python -m proofbook build

test: lint browser
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -q --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	"$$($(BIN)/python -c '$(WEB_TOOLS)' | tail -n 1)/.bin/biome" ci

soak: browser
	@.ci/other-browsers
	PATH="$$PATH:$(CURDIR)/.venv/firefox/bin" OPENBLAS_NUM_THREADS=1 \
		$(BIN)/python -m pytest -m soak --numprocesses 2 --dist loadfile

bench: browser
	$(BIN)/python -m benchmarks $(ROWS)

pins: .venv/installed-dev
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make pins" --output-file requirements.txt

clean:
	rm -rf _build

browser: .venv/installed-dev
	@.ci/browser

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 15))' \
		|| { echo "$(PYTHON) is not Python 3.11 to 3.15. Name one that is: make PYTHON=python3.13" >&2; exit 1; }
	@echo "Making .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check $(PINS) uv

# uv is several times faster, but only pip follows pip's settings for a mirror or a proxy.
EXTRAS_book := book
EXTRAS_dev := book,dev
INSTALL = $(PINS) --editable ".[$(EXTRAS_$*)]"
.venv/installed-%: pyproject.toml requirements.txt | $(BIN)/uv
	@echo "Installing the pinned dependencies"
	@$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python $(INSTALL) \
		|| $(BIN)/python -m pip install $(INSTALL) \
		|| { echo "Check the network. If a package has no wheel for this Python, remove .venv and name another: make PYTHON=python3.13" >&2; exit 1; }
	@$(BIN)/python -m compileall -q code/proofbook
	@touch $@
