"""How much mail films send, and how many films a daily budget carries.

Real films are played by mail through a real SMTP server, on a clock that skips ahead. The players
are those of `simulation`. A film that ends is followed by a new one.
"""

import random
from argparse import ArgumentParser
from collections import Counter
from datetime import timedelta

import time_machine

from tests.bench.bare import database
from tests.cast import CAST, PROSE
from tests.e2e.site import Relay
from tests.mails import reply_to

STEP = timedelta(minutes=20)
DAY = timedelta(days=1)
# The films begin one after another during these days, which are not counted.
WARM_UP = 2


def words_for(move):
    from games.rules import commands as c
    from games.rules.state import Stance

    match move:
        case c.Frame():
            return f"/frame The Diner\n{PROSE}"
        case c.Tell():
            return f"/story\n{PROSE}"
        case c.Challenge():
            return f"/challenge {move.target or 'zombies'}\nWho gets the keys?"
        case c.ChooseSide() if move.stance is not Stance.PASS:
            return f"/{move.stance} {move.target or 'zombies'}"
        case c.Sacrifice():
            return f"/sacrifice for {move.target}"
        case c.Narrate():
            return f"/narrate\n{PROSE}"
    return {c.Close: "/close", c.Accept: "/accept", c.BackDown: "/backdown"}.get(
        type(move), "/pass"
    )


class Table:
    def __init__(self, seed, players):
        from games.actions import lobby
        from tests.bench.simulation import Film

        self.habits = Film(seed, players, vanishing=False)
        addresses = [f"film{seed}-{seat}@example.com" for seat in range(players)]
        self.game = lobby.create_film(lobby.Plan(title=f"Film {seed}", addresses=addresses))
        self.answer_at = {}

    def play(self, relay, now):
        """Each player answers a question some time after its clock has started."""
        from tests.table import deliver

        self.habits.now = now
        for row in self.game.waits.exclude(deadline=None).select_related("seat__player"):
            if row.pk not in self.answer_at:
                self.answer_at[row.pk] = self.habits.answer_time(row.seat.number)
            if self.answer_at[row.pk] <= now:
                del self.answer_at[row.pk]
                deliver(reply_to(relay.to(row.seat.player.email)[-1], self.answer(row)))
                return

    def answer(self, row):
        if row.kind == "cast":
            return f"/character {CAST[row.seat.number - 1]}\nA regular at the diner."
        self.game.refresh_from_db()
        self.habits.state = self.game.state
        return words_for(self.habits.move(row.owed))


def measure(films, players, days, budget):
    from django.conf import settings
    from django.utils import timezone

    from games.models import Event, Heartbeat
    from tests.bench.simulation import START
    from tests.table import sweep
    from zombiecinema import environment
    from zombiecinema.mailroom import stoppage
    from zombiecinema.mailroom.budget import spent
    from zombiecinema.mailroom.models import OutgoingMail

    counted_from, end = START + WARM_UP * DAY, START + (WARM_UP + days) * DAY
    starts = sorted(START + WARM_UP * DAY * random.Random(n).random() for n in range(films))
    tables, seeds, totals, stopped = [], iter(range(10**6)), [], timedelta(0)
    with Relay() as relay, time_machine.travel(START, tick=False) as clock:
        settings.MAIL_RELAY, settings.MAIL_DAILY_BUDGET = environment.relay(relay.url), budget
        while (now := timezone.now()) < end:
            tables = [table for table in tables if table.game.waits.exists()]
            while len(tables) < sum(start <= now for start in starts):
                tables.append(Table(next(seeds), players))
            for table in tables:
                table.play(relay, now)
            sweep()
            if now >= counted_from:
                totals.append(spent())
                stopped += STEP * bool(stoppage.current())
            clock.shift(STEP)
            Heartbeat.objects.update(at=timezone.now())
    sent = OutgoingMail.objects.filter(status="sent", created_at__gte=counted_from)
    kinds = Counter(
        OutgoingMail.Priority(each).label for each in sent.values_list("priority", flat=True)
    )
    scenes = Event.objects.filter(kind="scene_framed", at__gte=counted_from).count()
    print(
        f"{films} films of {players} for {days} days, budget {budget}:",
        f"{kinds.total() / films / days:.1f} mails a film and day",
        f"({', '.join(f'{name} {n / films / days:.1f}' for name, n in sorted(kinds.items()))});",
        f"busiest 24 hours {max(totals)}; questions held for {stopped / DAY * 24:.1f} hours;",
        f"{scenes / films / days:.2f} scenes a film and day",
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    for flag, default in {"films": 10, "players": 4, "days": 10, "budget": None}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    options = vars(parser.parse_args())
    with database(sqlite=True):
        measure(**options)
