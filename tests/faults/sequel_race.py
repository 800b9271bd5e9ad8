"""All four players of a finished film, a process each, ask for its sequel at once.

Run with a site's environment.
"""

import multiprocessing

from django.db import connections

from tests.faults.race import by_mail, markup, on_the_web, run, sweep
from tests.sequels.conftest import play_out
from tests.table import Table


def race():
    table = play_out(Table(None, 4, board="short").cast())
    doors = [by_mail, on_the_web] * 2
    actions = [door(table, seat, "/sequel") for seat, door in enumerate(doors, 1)]
    # Neither can be shared with a forked process.
    connections.close_all()
    markup.render.__self__.stop()
    forks = multiprocessing.get_context("fork")
    barrier = forks.Barrier(len(actions))
    racers = [forks.Process(target=run, args=(action, barrier, 0)) for action in actions]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    assert [racer.exitcode for racer in racers] == [0] * len(racers)
    sweep()


if __name__ == "__main__":
    race()
