import os
import shutil
from importlib.util import find_spec

import pytest

from tests.e2e.site import Relay, Site

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


# Per module: while Playwright runs its event loop, Django refuses this process the database.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    missing = [name for name in ("playwright", "axe_playwright_python") if not find_spec(name)]
    missing += [] if path else ["chromium on PATH"]
    if missing:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        give_up(f"browser tests need {' and '.join(missing)}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def cinema(browser, tmp_path_factory):
    with Relay() as relay, Site(tmp_path_factory.mktemp("site"), EMAIL_URL=relay.url) as site:
        yield site, relay


@pytest.fixture
def guest(browser, cinema):
    """Makes a person with a browser of their own, whose console must stay free of errors."""
    from tests.browser.guest import Guest

    guests = []

    def arrive(address, **options):
        guests.append(Guest(browser, *cinema, address, **options))
        return guests[-1]

    yield arrive
    for each in guests:
        each.context.close()
    assert [error for each in guests for error in each.errors] == []
