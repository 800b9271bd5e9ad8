"""Six players and two sweeps, a process each, act on one conflict at once. Prints the films' ids.

Run with a site's environment, and the number of rounds and a seed as arguments.
"""

import multiprocessing
import random
import sys
import time
from functools import partial

import django

django.setup()

from django.db import connections  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.actions import markup, play, submissions  # noqa: E402
from games.door.moment import Moment  # noqa: E402
from games.models import Heartbeat  # noqa: E402
from games.rules import storage  # noqa: E402
from games.rules.state import HouseRules  # noqa: E402
from tests.mails import reply_to  # noqa: E402
from tests.table import Table, deliver, sweep  # noqa: E402
from zombiecinema.mailroom import inbox  # noqa: E402

MOVES = ["/ooc\nGood luck!", "/accept", "/ally 1", "/support 2", "/support 1", "/ally 2"]


def by_mail(table, seat, text):
    message = reply_to(table.last(seat), text)
    return lambda: (deliver(message), inbox.read_queue(str(table.pk)))


def on_the_web(table, seat, text):
    moment = storage.load(Moment, table.seat(seat).letters.latest("pk").moment)
    message = play.Message(table.seat(seat), text, moment)
    return partial(submissions.send, message, submissions.new_token())


def run(action, barrier, delay):
    connections["default"].ensure_connection()
    barrier.wait()
    time.sleep(delay)
    action()


def at_once(actions, delays):
    """Runs each action in a process of its own, and then a sweep."""
    # Neither can be shared with a forked process.
    connections.close_all()
    markup.render.__self__.stop()
    forks = multiprocessing.get_context("fork")
    barrier = forks.Barrier(len(actions))
    racers = [
        forks.Process(target=run, args=(action, barrier, delay))
        for action, delay in zip(actions, delays, strict=True)
    ]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert [racer.exitcode for racer in racers] == [0] * len(racers)
    sweep()


def race(chance):
    # By this house rule silence accepts, so the dice fall whoever is first.
    table = Table(None, 6, house_rules=HouseRules(backing_down_loses=True))
    table.cast().frame().challenge()
    doors = chance.sample([by_mail, on_the_web] * 3, 6)
    actions = [door(table, n + 1, MOVES[n]) for n, door in enumerate(doors)] + [sweep, sweep]
    table.game.waits.update(deadline=timezone.now())
    Heartbeat.objects.update(at=timezone.now())
    delays = [chance.uniform(0, 0.02) for _ in MOVES] + [chance.uniform(0, 0.3)] * 2
    at_once(actions, delays)
    return table.pk


if __name__ == "__main__":
    chance = random.Random(sys.argv[2])
    print(*(race(chance) for _ in range(int(sys.argv[1]))))
