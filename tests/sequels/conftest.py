from copy import copy

import pytest

from games.actions.play import Message, taking
from games.door.moment import Moment
from games.models import Game
from games.rules.state import HouseRules
from tests.cast import PROSE
from tests.conftest import replayed
from tests.table import sweep
from zombiecinema.accounts.models import Player

NAMES = ("Ada", "Ben", "Cleo", "Dov")


def type_in(table, number, text):
    """Plays a message without the time that its mails would take."""
    seat = table.seat(number)
    message = Message(seat, text, Moment.of(table.state, seat.number))
    with taking(message, lambda: True) as outcome:
        assert not outcome.problem, outcome.problem


def play_out(table, hero=None):
    """The hero wins every scene until they are out. Everything else is passed."""
    while table.state.status != "finished":
        seat, kind = min(table.waits)
        if kind == "frame" and hero in table.state.on_board:
            rival = max(table.state.on_board - {hero}, key=lambda n: table.state.seat(n).space)
            type_in(table, seat, "/frame The Diner\nThe lights go out.")
            table.load_dice(*(6 if n == hero else 1 for n in table.state.numbers))
            type_in(table, hero, f"/challenge {rival}\nThe keys?")
            type_in(table, rival, "/accept")
        else:
            writes = kind in ("narrate", "exit", "finale")
            type_in(table, seat, f"/narrate\n{PROSE}" if writes else "/pass")
    sweep()
    return table


def sequel_of(table):
    """The same players, at the sequel's table."""
    sequel = copy(table)
    sequel.pk = Game.objects.get(prequel=table.pk).pk
    return sequel


@pytest.fixture
def finished(invite, clock):
    """Ada, Ben, Cleo and Dov have finished a film. Ada started it, and her Ruth escaped."""

    def play():
        table = invite(
            4,
            board="short",
            setting="A diner by the motorway.",
            opening="The lights go out.",
            house_rules=HouseRules(backing_down_loses=True),
            seed="07" * 32,
        )
        for address, name in zip(table.addresses, NAMES, strict=True):
            Player.objects.filter(email=address).update(name=name)
        type_in(table, 3, "/avoid spiders")
        type_in(table, 1, "/pace 12h")
        return play_out(table.cast(), hero=1)

    return replayed("finished", play, clock)


@pytest.fixture
def sequel(finished):
    """Cleo has asked for the sequel."""
    finished.reply(3, "/sequel")
    return sequel_of(finished)
