PYTHON ?= python3
BIN := .venv/bin
SHARED ?= ../shared
WIKI_PACKAGES := php-cli php-sqlite3 php-mbstring php-xml php-intl php-wikidiff2
DEBIAN_PACKAGES := mediawiki chromium firefox-esr mariadb-server redis-server
QUICK_TESTS := tests/language tests/wikitext tests/released tests/core --ignore tests/core/test_installing.py

.PHONY: demo test quick-test bench lint serve playground install models wiki debian-packages

demo: models
	@$(BIN)/crosscheck check --batch crosscheck/data/sample_claims.txt

test: debian-packages .venv/.test models
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

# Without MediaWiki, a browser or a server.
quick-test: .venv/.test models
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(QUICK_TESTS)

# For example: make bench OPTIONS='--row reader --rounds 3'
bench: .venv/.test models wiki
	@scripts/install-debian-packages redis-server
	@$(BIN)/python benchmarks/speed.py $(SHARED) $(OPTIONS)

serve: models
	$(BIN)/crosscheck-service --port 8000

playground: models wiki
	@$(BIN)/python scripts/playground.py

lint: .venv/.test gadget/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm --prefix gadget run lint

install: .venv/.installed

models: install
	$(BIN)/crosscheck-models build

# pip compiles no editable checkout, so where Python writes no bytecode, every start would.
.venv/.installed: setup.cfg pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[build]'
	$(BIN)/python -m compileall -q crosscheck
	touch $@

.venv/.test: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[test,celery,mariadb,spacy]'
	scripts/install-method-extras .venv en_core_web_sm en_core_web_md
	touch $@

# Under gadget/, because a package.json at the root would have Toolforge build with Node.js.
gadget/node_modules/.installed: gadget/package-lock.json
	npm --prefix gadget ci --ignore-scripts
	touch $@

wiki:
	@scripts/install-debian-packages $(WIKI_PACKAGES)
	@scripts/unpack-mediawiki

debian-packages: wiki
	@scripts/install-debian-packages $(DEBIAN_PACKAGES)
