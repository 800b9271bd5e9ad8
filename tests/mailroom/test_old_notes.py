"""The migration that takes apart what 0.1.0 kept in `IncomingMail.note`."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.table import PROSE
from zombiecinema.mailroom.models import IncomingMail

WORK = "ruth@work.example.com"


def migrate():
    import_module("zombiecinema.mailroom.migrations.0004_sort_notes").sort_notes(apps, None)


@pytest.mark.parametrize(
    ("status", "note", "reason_stranger_note"),
    [
        ("ignored", "auto", ("auto", "", "")),
        ("ignored", "parts", ("parts", "", "")),
        ("ignored", WORK, ("disowned", WORK, "")),
        ("held", WORK, ("", WORK, "")),
        ("unread", WORK, ("", WORK, "")),
        ("parked", "KeyError('a@b')", ("", "", "KeyError('a@b')")),
        ("done", "", ("", "", "")),
    ],
)
def test_each_kind_of_note_gets_its_own_field(db, status, note, reason_stranger_note):
    IncomingMail.objects.create(status=status, note=note, raw=b"")
    migrate()
    assert IncomingMail.objects.values_list("reason", "stranger", "note").get() == (
        reason_stranger_note
    )


def test_a_mail_held_in_the_old_way_can_still_be_confirmed(table):
    table.reply(1, PROSE, From=WORK)
    assert IncomingMail.objects.filter(status="held").update(stranger="", note=WORK) == 1
    migrate()
    table.reply(1, "yes")
    assert table.posts == [(1, "frame", PROSE)]
    assert table.player(1).writes_from(WORK)
