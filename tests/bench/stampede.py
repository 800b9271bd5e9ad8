"""1,000 deadlines fall due at once on the production shape, while a player reloads their page.

Each default passes a turn and asks the next player. With --four it writes to all of four players.
"""

import sys
import time

from tests.bench.tools import SMALL, cpu_by_part, join, listed, running, spread
from tests.e2e.production import Production
from tests.faults.film import Film

FILMS = 20 if SMALL else 1_000
MAILS = 4 if "--four" in sys.argv else 1
PATIENCE = 60 if SMALL else 600


def main():
    with running(Production) as (site, relay):
        film = Film.begun(site, relay, pace=86400, seats=max(3, MAILS)).sign_in()
        join(site)
        from django.utils import timezone

        from games.models import Event, Wait
        from tests.bench.crowd import multiply

        if MAILS > 1:
            site.sql("UPDATE accounts_player SET mail = 'all'")
        multiply(film.pk, FILMS)
        time.sleep(2)
        sent, pages = len(relay.mails), []
        with cpu_by_part(site) as used:
            due = timezone.now()
            Wait.objects.exclude(game=film.pk).update(deadline=due, remind_at=None)
            while len(relay.mails) < sent + MAILS * FILMS:
                assert (timezone.now() - due).total_seconds() < PATIENCE, site.output
                began = time.monotonic()
                assert film.surfer.form(f"/films/{film.slug}/")
                pages.append(time.monotonic() - began)
                time.sleep(0.25)
        passed = list(Event.objects.filter(kind="turn_passed").values_list("game", "at"))
        told = {mail["To"] for mail in relay.mails[sent:]}
        assert len(passed) == len(dict(passed)) == len(told) / MAILS == FILMS
    print(f"All applied after {(max(at for _, at in passed) - due).total_seconds():.1f} s")
    print(f"All mailed after {(relay.mails[-1].arrived - due).total_seconds():.1f} s")
    print(f"The film page meanwhile: {spread(pages)}")
    print("CPU:", listed(used))


if __name__ == "__main__":
    main()
