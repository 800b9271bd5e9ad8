"""All four players of a finished film, a process each, ask for its sequel at once.

Run with a site's environment.
"""

from tests.faults.race import at_once, by_mail, on_the_web
from tests.sequels.conftest import play_out
from tests.table import Table


def race():
    table = play_out(Table(None, 4, board="short").cast())
    doors = [by_mail, on_the_web] * 2
    actions = [door(table, seat, "/sequel") for seat, door in enumerate(doors, 1)]
    at_once(actions, [0] * len(actions))


if __name__ == "__main__":
    race()
