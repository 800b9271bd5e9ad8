import pytest

from tests.accounts.visits import RUTH, sign_in
from zombiecinema.accounts.models import Player


@pytest.fixture(autouse=True)
def _outbox(settings):
    """pytest-django would otherwise keep account mail in memory."""
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"


@pytest.fixture
def ruth(client, db, clock):
    """Signed in by code, in `client`."""
    sign_in(client, RUTH)
    return Player.objects.get(email=RUTH)
