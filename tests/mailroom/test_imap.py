import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone
from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from tests.e2e.services import Dovecot
from tests.mailroom.test_slimming import with_photo
from tests.mails import reply_to
from tests.table import PROSE, sweep
from zombiecinema import environment
from zombiecinema.mailroom import backoff, imap, tasks
from zombiecinema.mailroom.models import Cursor, IncomingMail

PRIVATE = b"From: mum@example.com\r\nTo: play@localhost\r\nSubject: Sunday\r\n\r\nBring a cake.\r\n"


@pytest.fixture
def clock():
    """In the past, because Dovecot takes no arrival time that lies ahead of its own clock."""
    with time_machine.travel(datetime(2025, 1, 6, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def dovecot(settings, db):
    with Dovecot() as dovecot:
        settings.MAIL_MAILBOX = environment.mailbox(dovecot.url)
        yield dovecot
        imap.disconnect(settings.MAIL_MAILBOX)


def poll():
    tasks.poll()
    sweep()


def test_a_reply_in_the_mailbox_is_played_once(dovecot, table):
    poll()
    dovecot.deliver(reply_to(table.last(1), PROSE).as_bytes())
    poll()
    poll()
    assert table.posts == [(1, "frame", PROSE)]


def test_the_owners_other_mail_is_not_marked_moved_stored_or_answered(dovecot, table):
    stored, sent = IncomingMail.objects.count(), len(table.mails(2))
    dovecot.deliver(PRIVATE, timezone.now())
    dovecot.deliver(reply_to(table.last(2), "/ooc Hello").as_bytes(), timezone.now())
    poll()
    assert (IncomingMail.objects.count(), len(table.mails(2))) == (stored + 1, sent + 1)
    with dovecot.client() as client:
        client.select_folder("INBOX", readonly=True)
        assert len(client.search(["UNSEEN", "UNDELETED"])) == 2


def test_a_folder_whose_numbers_were_reset_is_read_again_without_harm(dovecot, scene):
    dovecot.deliver(reply_to(scene.last(2), "I run.").as_bytes(), timezone.now())
    poll()
    Cursor.objects.update(validity=1, last_uid=999)
    dovecot.deliver(reply_to(scene.last(3), "I hide.").as_bytes(), timezone.now())
    poll()
    assert [text for _, _, text in scene.posts[1:]] == ["I run.", "I hide."]


def test_no_wait_runs_out_before_a_later_poll_has_succeeded(dovecot, table):
    poll()
    in_time = timezone.now() + timedelta(hours=23)
    dovecot.deliver(reply_to(table.last(1), PROSE).as_bytes(), in_time)
    table.wait(30)
    assert table.waits == {(1, "frame")}
    poll()
    assert table.posts == [(1, "frame", PROSE)]
    assert IncomingMail.objects.latest("pk").arrived_at == in_time


def test_a_wait_runs_out_once_a_poll_has_found_nothing(dovecot, table):
    table.wait(24)
    poll()
    assert table.waits == {(2, "frame")}


def test_a_wrong_password_is_one_sentence_that_does_not_repeat_it(dovecot, settings):
    with pytest.raises(imap.PollFailed, match="IMAP_URL") as failure:
        imap.poll(replace(settings.MAIL_MAILBOX, password="hunter2"))
    assert "hunter2" not in str(failure.value)


def file(dovecot, folder, message, flags=(), arrived=None):
    with dovecot.client() as client:
        if not client.folder_exists(folder):
            client.create_folder(folder)
        client.append(folder, message.as_bytes(), flags, arrived or timezone.now())


@pytest.mark.parametrize("folder", ["Junk", "Unbekannt", "Spiele.Zombies für alle", "2026"])
def test_replies_in_any_folder_are_played_and_stay_as_they_are(dovecot, scene, folder):
    for seat, text in [(2, "I run."), (3, "I hide.")]:
        poll()
        file(dovecot, folder, reply_to(scene.last(seat), text))
    poll()
    assert [text for _, _, text in scene.posts[1:]] == ["I run.", "I hide."]
    with dovecot.client() as client:
        client.select_folder(folder, readonly=True)
        assert len(client.search(["UNSEEN", "UNDELETED"])) == 2


def test_a_reply_that_is_moved_between_folders_counts_once(dovecot, scene):
    reply = reply_to(scene.last(2), "I run.")
    for folder in ("Junk", "INBOX", "Archive"):
        file(dovecot, folder, reply)
        poll()
    assert len(scene.posts) == 2


@pytest.mark.parametrize(
    ("folder", "flags"), [("Drafts", ()), ("Entwürfe", ()), ("Sent", ()), ("Trash", [r"\Draft"])]
)
def test_what_the_owner_only_wrote_is_no_reply(dovecot, table, folder, flags):
    file(dovecot, folder, reply_to(table.last(1), PROSE), flags)
    poll()
    assert table.posts == []


def test_old_mail_that_the_owner_files_away_is_not_played(dovecot, table):
    poll()
    month_ago = timezone.now() - timedelta(days=30)
    file(dovecot, "Archive", reply_to(table.last(1), PROSE), arrived=month_ago)
    poll()
    assert table.posts == []


def test_a_reply_with_a_large_photo_is_played(dovecot, table):
    dovecot.deliver(with_photo(reply_to(table.last(1), PROSE), 12 * 2**20), timezone.now())
    poll()
    assert table.posts == [(1, "frame", PROSE)]


def test_a_password_may_have_any_character(settings, table, monkeypatch):
    monkeypatch.setattr(Dovecot, "PASSWORD", "Bär§ 5€")
    with Dovecot() as dovecot:
        mailbox = settings.MAIL_MAILBOX = environment.mailbox(dovecot.url)
        imap.poll(mailbox)
        imap.disconnect(mailbox)
        assert Cursor.objects.get().complete_until
        with pytest.raises(imap.PollFailed, match="Authentication failed") as failure:
            imap.poll(replace(mailbox, password="Bär§ 6€"))
    assert not re.search(r"[ä§€]|xe4|xc3|position", str(failure.value))


def test_a_wrong_password_is_tried_ever_less_often(dovecot, settings, clock, monkeypatch):
    tries = []

    def refuse(*args):
        tries.append(timezone.now())
        raise LoginError("Authentication failed")

    with monkeypatch.context() as patch:
        # Dovecot itself would stall each further try for seconds.
        patch.setattr(IMAPClient, "login", refuse)
        for _ in range(3600 // 5):
            tasks.poll()
            clock.shift(5)
    assert 5 < len(tries) < 20
    clock.shift(15 * 60)
    tasks.poll()
    assert (Cursor.objects.exists(), backoff.current(settings.MAIL_MAILBOX)) == (True, None)
