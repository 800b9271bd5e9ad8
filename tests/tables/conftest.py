import pytest

from tests.conftest import replayed
from tests.tables.strangers import Person
from zombiecinema.accounts.models import Player

NAMES = ["Ann", "Ben", "Cleo", "Dev"]


def named(table):
    for address, name in zip(table.addresses, NAMES, strict=False):
        Player.objects.filter(email=address).update(name=name)
    return table


@pytest.fixture
def listed(invite, clock):
    """Ann sits alone, and has listed two seats."""

    def play():
        table = named(invite(1, open_seats=2, setting="A motel by the motorway"))
        table.reply(1, "/list 2 gore\nBeginners welcome.")
        return table

    return replayed("listed", play, clock)


@pytest.fixture
def four(invite, clock):
    """Ann, Ben, Cleo and Dev are in their first scene."""
    return replayed("four", lambda: named(invite(4)).cast().frame(), clock)


@pytest.fixture
def sam(db):
    """Ask for it after the film, whose rows are put back with their ids."""
    return Person.called("Sam Stone")


@pytest.fixture
def tia(db):
    return Person.called("Tia")
