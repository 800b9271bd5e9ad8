from datetime import UTC, datetime

import pytest
import time_machine

from tests.table import Table

# A Monday at noon.
START = datetime(2027, 1, 4, 12, tzinfo=UTC)


@pytest.fixture
def clock():
    with time_machine.travel(START, tick=False) as traveller:
        yield traveller


@pytest.fixture
def invite(db, clock):
    """Makes a film whose invitations are out."""
    return lambda players=3, **plan: Table(clock, players, **plan)


@pytest.fixture
def table(invite):
    """Ruth, Bob and Zoë have cast, and Ruth owes the first framing."""
    return invite().cast()


@pytest.fixture
def scene(table):
    """Ruth has framed a scene with everyone in it."""
    return table.frame()
