import pytest

from tests.archive.littered import play_littered
from tests.conftest import replayed
from tests.table import sweep

SEED = "07" * 32


@pytest.fixture
def littered(invite, clock):
    """Six players have finished an untidy film."""

    def play():
        table = play_littered(
            invite(6, board="short", setting="A diner by the motorway.", seed=SEED)
        )
        sweep()
        return table

    return replayed("littered", play, clock)
