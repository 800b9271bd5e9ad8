"""A community of 10,000 live films on the production shape, ever busier until it is too slow.

Requests arrive at random, whether or not earlier ones have been answered, and each is timed from
when it was due. A reply frames a scene, and is timed until its receipt is at the relay.
"""

import random
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from html import unescape
from http.client import HTTPConnection

from tests.bench.tools import SMALL, cpu_by_part, join, listed, percentile, running
from tests.cast import PROSE
from tests.e2e.production import Production
from tests.e2e.site import PATIENCE, until
from tests.faults.film import Film
from tests.mails import reply_to

FILMS, TABS, SECONDS = (60, 20, 6) if SMALL else (10_000, 1_000, 15)
# A second, at a load of 1.
RATES = {"replies": 1, "deadlines": 0.5, "pages": 3, "polls": 15}
LOADS = (1,) if SMALL else (1, 2, 3, 4, 5, 6, 8, 10, 12, 16)
SLOWEST_P95 = 1.0
# A deadline waits up to a second for the sweep on an idle site too, so only the rest counts.
SWEEP_SECONDS = 1
POLL = re.compile(r'id="poll"[^>]* hx-get="([^"]*)"')


@dataclass
class Tab:
    cookie: str
    page: str
    poll: str


class Community:
    """Copies of one film that waits for a framing. Each gets one reply or deadline at most."""

    def __init__(self, site, relay):
        self.site, self.relay, self.chance = site, relay, random.Random(1)
        film = Film.begun(site, relay, pace=86400)
        self.question = film.question(1, "frame")
        site.sql("UPDATE accounts_player SET receipts = true")
        join(site)
        from games.models import Game, Wait
        from tests.bench.crowd import multiply

        multiply(film.pk, FILMS - 1)
        self.tabs = [self._tab(game) for game in Game.objects.order_by("pk")[:TABS]]
        waits = Wait.objects.exclude(game=film.pk).order_by("pk")
        self.waiting = list(waits.values_list("game", "letter__key", "seat__player__email"))
        self.chance.shuffle(self.waiting)
        site.sql("VACUUM ANALYZE")
        site.sql("CHECKPOINT")

    def _tab(self, game):
        from games.views.screen import open_waits, version
        from tests.views.visitor import Visitor

        client = Visitor(game.seats.order_by("number").last().player).client
        page = game.get_absolute_url()
        poll = f"{page}live/?version={version(game, open_waits(game))}"
        return Tab(f"sessionid={client.cookies['sessionid'].value}", page, poll)

    def run(self, load):
        """Returns the seconds that each request took, by kind."""
        from games.models import Wait

        start = datetime.now(UTC) + timedelta(seconds=2)
        plan = sorted(
            (start + timedelta(seconds=self.chance.uniform(0, SECONDS)), kind)
            for kind, rate in RATES.items()
            for _ in range(round(rate * load * SECONDS))
        )
        deadlines = {self.waiting.pop()[0]: at for at, kind in plan if kind == "deadlines"}
        for game, at in deadlines.items():
            Wait.objects.filter(game=game).update(deadline=at, remind_at=None)
        doing = {"replies": self._reply, "pages": self._page, "polls": self._poll}
        asked = []
        with ThreadPoolExecutor(300) as crowd:
            for at, kind in plan:
                if kind in doing:
                    time.sleep(max(0, (at - datetime.now(UTC)).total_seconds()))
                    asked.append((kind, at, crowd.submit(doing[kind])))
        seconds = defaultdict(list, deadlines=self._lateness(deadlines))
        for kind, at, answer in asked:
            seconds[kind].append((answer.result() - at).total_seconds())
        return seconds

    def _lateness(self, deadlines):
        from games.models import Event

        passed = Event.objects.filter(game__in=deadlines, kind="turn_passed")
        until(lambda: passed.count() == len(deadlines), "the defaults")
        late = (at - deadlines[game] for game, at in passed.values_list("game", "at"))
        return [max(0, each.total_seconds() - SWEEP_SECONDS) for each in late]

    def _reply(self):
        from zombiecinema.mailroom.keys import reply_address

        _, key, address = self.waiting.pop()
        text = f"/frame The Diner\n{PROSE}"
        self.site.send(reply_to(self.question, text, address, To=reply_address(key)))
        receipt = until(lambda: self.relay.to(address), "a receipt")[-1]
        return receipt.arrived

    def _page(self):
        tab = self.chance.choice(self.tabs)
        return self._get(tab, tab.page)

    def _poll(self):
        tab = self.chance.choice(self.tabs)
        return self._get(tab, tab.poll)

    def _get(self, tab, path):
        with closing(HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers={"Cookie": tab.cookie})
            response = connection.getresponse()
            body = response.read().decode()
        assert response.status in (200, 204), response.status
        if body:
            tab.poll = unescape(POLL.search(body)[1])
        return datetime.now(UTC)


def main():
    best = None
    with running(Production) as (site, relay):
        community = Community(site, relay)
        # Every process loads its templates and its Markdown.
        community.run(1)
        for load in LOADS:
            rates = ", ".join(f"{rate * load:g} {kind}" for kind, rate in RATES.items())
            with cpu_by_part(site) as used:
                seconds = community.run(load)
            p95 = {kind: percentile(seconds[kind], 95) for kind in RATES}
            print(f"{rates} a second\n  p95:", ", ".join(f"{k} {s:.2f} s" for k, s in p95.items()))
            print(f"  CPU for {SECONDS} s of it: {listed(used)}", flush=True)
            if max(p95.values()) >= SLOWEST_P95:
                break
            best = rates
    print(f"Highest with every p95 under {SLOWEST_P95:g} s: {best or 'none'}")


if __name__ == "__main__":
    main()
