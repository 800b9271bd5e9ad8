"""1,000 deadlines fall due at once on the production shape, while a player reloads their page."""

import time

from tests.bench.tools import cpu_seconds, join, running, spread
from tests.e2e.production import Production
from tests.faults.film import Film

FILMS = 1_000
PATIENCE = 600


def main():
    with running(Production) as (site, relay):
        film = Film.begun(site, relay, pace=86400).sign_in()
        join(site)
        from django.utils import timezone

        from games.models import Event, Wait
        from tests.bench.crowd import multiply

        multiply(film.pk, FILMS)
        time.sleep(2)
        sent, pages = len(relay.mails), []
        pids = {name: process.pid for name, process in site.processes.items()}
        pids |= {"PostgreSQL": site.postgres.pid, "Redis": site.redis.process.pid}
        used = {name: cpu_seconds(pid) for name, pid in pids.items()}
        due = timezone.now()
        Wait.objects.exclude(game=film.pk).update(deadline=due, remind_at=None)
        # Each default passes a turn, and so asks the next player to frame.
        while len(relay.mails) < sent + FILMS:
            assert (timezone.now() - due).total_seconds() < PATIENCE, site.output
            began = time.monotonic()
            assert film.surfer.form(f"/films/{film.slug}/")
            pages.append(time.monotonic() - began)
            time.sleep(0.25)
        used = {name: cpu_seconds(pids[name]) - used[name] for name in used}
        passed = list(Event.objects.filter(kind="turn_passed").values_list("game", "at"))
        asked = {m["X-Zombie-Cinema-Game"] for m in relay.mails[sent:]}
        assert len(passed) == len(dict(passed)) == len(asked) == FILMS
    print(f"All applied after {(max(at for _, at in passed) - due).total_seconds():.1f} s")
    print(f"All mailed after {(relay.mails[-1].arrived - due).total_seconds():.1f} s")
    print(f"The film page meanwhile: {spread(pages)}")
    print("CPU:", ", ".join(f"{name} {seconds:.1f} s" for name, seconds in sorted(used.items())))


if __name__ == "__main__":
    main()
