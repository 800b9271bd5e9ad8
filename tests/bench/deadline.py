"""How long after a deadline its default is recorded, on an idle `serve`."""

import random
import time
from datetime import UTC, datetime, timedelta

from tests.bench.tools import join, running, spread
from tests.e2e.site import Site, until
from tests.faults.film import Film

DEADLINES = 30


def main():
    with running(Site) as (site, relay):
        film = Film.begun(site, relay, pace=86400)
        join(site)
        from games.models import Event, Wait
        from tests.bench.crowd import multiply

        multiply(film.pk, DEADLINES - 1)
        deadlines, at = {}, datetime.now(UTC) + timedelta(seconds=3)
        for wait in Wait.objects.all():
            at = deadlines[wait.game_id] = at + timedelta(seconds=random.uniform(0.5, 1.5))
            Wait.objects.filter(pk=wait.pk).update(deadline=at, remind_at=None)
        time.sleep((at - datetime.now(UTC)).total_seconds())
        passed = Event.objects.filter(kind="turn_passed")
        until(lambda: passed.count() == DEADLINES, "the defaults")
        late = [(event.at - deadlines[event.game_id]).total_seconds() for event in passed.all()]
    print(f"Deadline to default: {spread(late)}")


if __name__ == "__main__":
    main()
