"""How soon `serve` is ready on an existing database, and what it uses while nothing happens."""

import time

from tests.bench.tools import SMALL, cpu_seconds, megabytes, running, spread
from tests.e2e.site import Site
from tests.faults.film import Film

STARTS, SECONDS = (1, 10) if SMALL else (5, 30)


def main():
    with running(Site) as (site, relay):
        starts = []
        for _ in range(STARTS):
            site.stop()
            began = time.monotonic()
            site.start()
            starts.append(time.monotonic() - began)
        # Mail, pages and the Markdown child have all been used by the time it idles.
        film = Film.begun(site, relay, pace=86400).sign_in()
        assert film.post_on_the_web()
        time.sleep(3)
        before = cpu_seconds(site.process.pid)
        time.sleep(SECONDS)
        used = cpu_seconds(site.process.pid) - before
        print(f"Ready after: {spread(starts)}")
        print(f"Idle for {SECONDS} s: {used / SECONDS:.1%} of a core")
        print(f"Resident, with its Markdown child: {megabytes(site.process.pid):.0f} MB")


if __name__ == "__main__":
    main()
