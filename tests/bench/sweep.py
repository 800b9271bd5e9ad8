"""What one idle sweep costs over 1,000 and 10,000 live films. `--postgresql` for that database."""

import sys
import tempfile
import time
from contextlib import ExitStack
from statistics import median

from tests.bench.tools import join
from tests.e2e.services import Postgres
from tests.e2e.site import Site

SWEEPS = 2000


def main():
    with ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if "--postgresql" in sys.argv else ""
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), DATABASE_URL=url)
        site.manage("migrate", check=True)
        join(site)
        from games.models import Game
        from games.tasks import sweep
        from tests.bench.crowd import multiply
        from tests.table import Table

        film, costs = Table(None).cast().frame().pk, []
        for films in (1_000, 10_000):
            multiply(film, films - Game.objects.count())
            if url:
                # Or the sweeps would be timed while PostgreSQL digests the new rows.
                site.sql("VACUUM ANALYZE")
                site.sql("CHECKPOINT")
            seconds = []
            for _ in range(SWEEPS):
                began = time.perf_counter()
                sweep.run()
                seconds.append(time.perf_counter() - began)
            costs.append(median(seconds))
            print(f"{films:>6,} films: {costs[-1] * 1000:.2f} ms, the median of {SWEEPS} sweeps")
        print(f"Ratio: {costs[1] / costs[0]:.2f}")


if __name__ == "__main__":
    main()
