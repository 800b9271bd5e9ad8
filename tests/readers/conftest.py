import pytest

from games import tasks
from tests.mails import text_of
from tests.views.visitor import Visitor
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

ANN = "ann@example.org"


@pytest.fixture
def public(scene):
    return scene.publish()


@pytest.fixture
def ann(public):
    """A signed-in reader of the public film."""
    return Visitor(Player.objects.create(email=ANN, name="Ann Reader"), public.game.public_path)


def comment(reader, text, **fields):
    return reader.open().press("Post the comment", text=text, **fields)


def notes_to(address):
    """The mails to this address that are no game letter, once all that is due is written."""
    tasks.write_about_readers()
    rows = OutgoingMail.objects.filter(to=address, letter=None).order_by("pk")
    return [row.message() for row in rows]


def texts_to(address):
    return [text_of(mail) for mail in notes_to(address)]
