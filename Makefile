PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test e2e test-debian test-lowest faults wheel lint translations

run: .venv/.installed
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/.installed
	$(BIN)/pytest -n 3 --dist worksteal -m "not slow" --ignore=tests/browser $(ARGS)

# What `test` leaves out: the site as a process, and in a browser, whose driver comes with the linters.
e2e: .venv/.linters
	$(BIN)/pytest -n 3 --dist worksteal -m slow $(ARGS)

# Debian's own Python, which the hosting guide installs, has had bugs in regular expressions.
test-debian: .venv-debian/.installed
	.venv-debian/bin/pytest -n 3 --dist worksteal tests/language tests/mailroom/reading $(ARGS)

# A smoke test with the oldest version of each library that requirements.txt allows.
test-lowest: .venv-lowest/.installed
	.venv-lowest/bin/pytest -n 3 --dist worksteal -m "quick or not slow" tests/site/test_libraries.py \
	  tests/site/test_redis_tls.py tests/test_environment.py tests/accounts/test_sign_in.py tests/actions/test_markup.py \
	  tests/mailroom/test_tls.py tests/mailroom/test_webhooks.py tests/mailroom/reading/test_decoding.py \
	  tests/e2e $(ARGS)

# Real processes, killed, cut off and crowded in mid-film. SEED=N picks other moments.
faults: .venv/.installed
	$(BIN)/pytest -n 3 --dist worksteal tests/faults $(ARGS)

# Installs the last commit, as a wheel and from its git URL, and plays a film on it.
wheel: .venv/.installed
	$(BIN)/pytest tests/wheel $(ARGS)

lint: .venv/.linters
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

# After changing any words that players see. Needs gettext.
translations: .venv/.installed
	$(BIN)/python manage.py makemessages -l de --no-location --no-obsolete --ignore tests --settings tests.settings
	msgfmt --check -o games/locale/de/LC_MESSAGES/django.mo games/locale/de/LC_MESSAGES/django.po

.venv/.installed: requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Zombie Cinema needs Python 3.11 or newer; try make PYTHON=python3.11.")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	@touch $@

.venv-debian/.installed: requirements.txt
	/usr/bin/python3 -m venv .venv-debian
	.venv-debian/bin/pip install --quiet -r requirements.txt
	@touch $@

.venv-lowest/.installed: requirements.txt
	$(PYTHON) -m venv --clear .venv-lowest
	sed 's/>=/==/' requirements.txt > .venv-lowest/requirements.txt
	.venv-lowest/bin/pip install --quiet -r .venv-lowest/requirements.txt
	@touch $@

.venv/.linters: .venv/.installed .ci/requirements.txt
	$(BIN)/pip install --quiet -r .ci/requirements.txt
	@touch $@
