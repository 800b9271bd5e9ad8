import os
import random

import pytest

from tests.e2e.production import Production
from tests.e2e.site import Relay, Site

pytest.register_assert_rewrite("tests.faults.audit", "tests.faults.film")


@pytest.fixture
def chance(request):
    return random.Random(f"{os.environ.get('SEED', '1')} {request.node.name}")


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    with (
        Relay() as relay,
        Production(tmp_path_factory.mktemp("site"), EMAIL_URL=relay.url) as site,
    ):
        yield site, relay


@pytest.fixture
def production(shared):
    """One site for many tests, since it is slow to start. Each leaves it as it found it."""
    site, relay = shared
    logged = len(site.output)
    yield site, relay
    print(log := site.output[logged:])
    relay.refusal = lambda address: None
    assert not site.dead()
    # Celery reports a lost broker with a traceback, and Django a page that it could not make.
    assert "raised unexpected" not in log
    assert "failed on" not in log


@pytest.fixture
def serve(tmp_path):
    with Relay() as relay, Site(tmp_path, EMAIL_URL=relay.url) as site:
        yield site, relay
    assert "Traceback" not in site.output
