PYTHON ?= python3
BIN = .venv/bin

.PHONY: run test quick lint benchmark check-binder check-jupyterhub check-lowest check-workflow

run: .venv/installed
	$(BIN)/fishlab

test: .venv/installed-dev
	$(BIN)/pytest

quick: .venv/installed-dev
	$(BIN)/pytest tests --ignore tests/browser -m "not slow"

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint fishlab eslint.config.mjs
	node_modules/.bin/tsc

benchmark: .venv/installed-dev
	$(BIN)/python -m benchmarks.play_page
	$(BIN)/python -m benchmarks.lesson_page
	$(BIN)/python -m benchmarks.static_site
	$(BIN)/python -m benchmarks.reef_model
	$(BIN)/python -m benchmarks.class_import
	$(BIN)/python -m benchmarks.unit
	$(BIN)/python -m benchmarks.edited_games
	$(BIN)/python -m benchmarks.heavy_inputs
	$(BIN)/python -m benchmarks.fuzz_links 300 1000
	$(BIN)/python -m benchmarks.class_server
	$(BIN)/python -m benchmarks.busy_class
	$(BIN)/python -m benchmarks.tables
	$(BIN)/pip install --quiet --editable ".[benchmark]"
	$(BIN)/python -m benchmarks.engine
	$(BIN)/python -m benchmarks.food_web
	$(BIN)/python -m benchmarks.living_reef
	$(BIN)/python -m benchmarks.explorer

# Builds what binder/ asks for in a clean environment, and finishes a lesson in it.
check-binder: .venv/installed-dev
	$(PYTHON) -m venv .venv/repo2docker && .venv/repo2docker/bin/pip install --quiet jupyter-repo2docker
	.venv/repo2docker/bin/repo2docker --no-build --user-id 1000 --user-name jovyan . | grep binder/postBuild
	$(PYTHON) -m venv --clear .venv/binder && .venv/binder/bin/pip install --quiet -r binder/requirements.txt
	PATH="$(CURDIR)/.venv/binder/bin:$$PATH" binder/postBuild && .venv/binder/bin/pip check
	FISHLAB_BINDER_PYTHON="$(CURDIR)/.venv/binder/bin/python" $(BIN)/pytest tests/browser/test_binder.py

# Finishes a lesson through a real JupyterHub on loopback, with docs/teachers/jupyterhub_config.py.
check-jupyterhub: .venv/installed-dev
	$(PYTHON) -m venv --clear .venv/hub && .venv/hub/bin/pip install --quiet . jupyterhub configurable-http-proxy
	PATH="$(CURDIR)/.venv/hub/bin:$$PATH" $(BIN)/pytest tests/browser/check_jupyterhub.py

# Installs every direct dependency at its lowest bound in a clean environment, and plays there.
check-lowest: .venv/installed-dev
	$(BIN)/pytest -n 0 tests/browser/check_lowest.py

# Lints the GitHub workflow, and runs its build in a fresh clone. It needs actionlint.
check-workflow: .venv/installed-dev
	actionlint
	$(BIN)/pytest -n 0 tests/browser/check_workflow.py

# The Voilà template is copied, and catalogs are compiled, at install time.
INSTALLED_FROM = pyproject.toml $(wildcard fishlab/server/template/* fishlab/words/catalogs/*.po)

.venv/installed: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: $(INSTALLED_FROM) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/installed

node_modules/installed: package.json
	npm install --no-package-lock --no-audit --no-fund
	touch $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
