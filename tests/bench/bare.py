"""A database with no site running on it, for benchmarks that call Django or start gunicorn."""

import tempfile
from contextlib import ExitStack, contextmanager

from tests.bench.tools import join
from tests.e2e.services import Postgres
from tests.e2e.site import Site


@contextmanager
def database(sqlite):
    with ExitStack() as stack:
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), RATE_LIMITS="off")
        if not sqlite:
            site.env["DATABASE_URL"] = stack.enter_context(Postgres()).url
        site.manage("migrate", check=True)
        join(site)
        yield site
