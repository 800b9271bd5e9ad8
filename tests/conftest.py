import gc
from copy import copy
from datetime import UTC, datetime

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from games.archive.kept import KEPT
from games.views import parts
from tests.table import Table
from zombiecinema.management.server import OBJECTS_BETWEEN_COLLECTIONS

# A Monday at noon.
START = datetime(2027, 1, 4, 12, tzinfo=UTC)
APPS = ("accounts", "mailroom", "games")
OPENINGS = {}
SLOW_FOLDERS = ("e2e", "browser")


def pytest_collection_finish():
    """Sets the garbage collector as the site's processes do."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def pytest_itemcollected(item):
    if item.path.parent.name in SLOW_FOLDERS and not item.get_closest_marker("quick"):
        item.add_marker("slow")


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


@pytest.fixture
def invite(db, clock):
    """Makes a film whose invitations are out."""
    return lambda players=3, **plan: Table(clock, players, **plan)


def replayed(name, play, clock):
    """Plays an opening once in each process, and from then on only puts its rows back."""
    key = name, timezone.now()
    # The film has the same slug each time, and so would find another test's pages.
    KEPT.clear()
    parts.PARTS.clear()
    parts.BOOKS.clear()
    parts.LONG_BOOKS.clear()
    if key not in OPENINGS:
        table = play()
        models = [model for app in APPS for model in apps.get_app_config(app).get_models()]
        rows = [(model, list(model.objects.values())) for model in models]
        OPENINGS[key] = table, rows, timezone.now()
        return copy(table)
    table, tables, then = OPENINGS[key]
    clock.move_to(then)
    for model, rows in tables:
        model.objects.bulk_create(model(**row) for row in rows)
    table = copy(table)
    table.clock = clock
    return table


@pytest.fixture
def table(invite, clock):
    """Ruth, Bob and Zoë have cast, and Ruth owes the first framing."""
    return replayed("table", lambda: invite().cast(), clock)


@pytest.fixture
def scene(invite, clock):
    """Ruth has framed a scene with everyone in it."""
    return replayed("scene", lambda: invite().cast().frame(), clock)


@pytest.fixture
def credits_roll(invite, clock):
    """A short film that waits for the credits. Ruth has left a gap at post 6."""

    def play():
        table = invite(board="short").cast().frame().win()
        table.wait(25)
        return table.play_to_the_credits(stop_at="credits")

    return replayed("credits", play, clock)
