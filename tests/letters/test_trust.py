import logging
from email.message import EmailMessage

import pytest

from games.letters import replies
from tests.mails import reply_address, reply_to
from tests.table import ADDRESSES, PROSE, deliver, sweep
from zombiecinema.mailroom import inbox, keys
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

WORK = "ruth@work.example.com"


def bounce(mail, action="failed", status="5.1.1"):
    raw = (
        "From: MAILER-DAEMON@example.com\nTo: play@localhost\nSubject: Undelivered Mail\n"
        f"Message-ID: <bounce.{action}.{mail['Message-ID'][1:]}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        "Reporting-MTA: dns; example.com\n\n"
        f"Final-Recipient: rfc822; {mail['To']}\nAction: {action}\nStatus: {status}\n"
        f"--b\nContent-Type: message/rfc822\n\n{mail.as_string()}\n--b--\n"
    )
    inbox.store(raw.encode(), "", "")
    sweep()


def test_a_message_delivered_twice_counts_once(scene):
    reply = reply_to(scene.last(2), "I run.")
    deliver(reply)
    sweep()
    deliver(reply)
    sweep()
    assert scene.posts[1:] == [(2, "story", "I run.")]


def test_without_a_message_id_the_words_tell_a_second_delivery(scene):
    reply = reply_to(scene.last(2), "I run.", Message_ID=None)
    deliver(reply)
    reply["Received"] = "from another.example.com"
    deliver(reply)
    deliver(reply_to(scene.last(2), "I fall.", Message_ID=None))
    sweep()
    assert [text for _, _, text in scene.posts[1:]] == ["I run.", "I fall."]


def test_keys_and_senders_are_read_in_any_case(table):
    table.reply(1, PROSE, To=reply_address(table.last(1)).upper(), From=ADDRESSES[0].upper())
    assert table.posts == [(1, "frame", PROSE)]


def test_another_players_key_moves_nothing(table):
    table.reply(1, PROSE, From=ADDRESSES[1])
    assert table.posts == []


def test_a_reply_from_another_address_waits_for_its_player_to_own_up(table):
    table.reply(1, PROSE, From=WORK)
    assert (table.posts, WORK in table.read(1)) == ([], True)
    assert not OutgoingMail.objects.filter(to=WORK)
    before = len(table.mails(1))
    table.reply(1, "Yes that was me")
    assert (table.posts, len(table.mails(1))) == ([(1, "frame", PROSE)], before + 1)
    assert f"{WORK} may reply for you now." in table.read(1)
    table.reply(1, "/ooc at work", From=WORK)
    assert table.posts[-1] == (1, "ooc", "at work")


def test_disowning_a_reply_revokes_the_key_that_it_used(table):
    forwarded = table.last(1)
    table.reply(1, PROSE, From=WORK)
    table.reply(1, "no")
    assert (table.posts, inbox.queue_for(keys.key_in(reply_address(forwarded)))) == ([], None)


def test_a_stranger_cannot_vouch_for_themselves(table):
    table.reply(1, PROSE, From=WORK)
    table.reply(1, "yes", From=WORK)
    assert table.posts == []


def test_revoked_keys_no_longer_count(table):
    old = table.last(1)
    table.reply(1, "/revoke")
    table.reply(1, PROSE, to=old)
    assert table.posts == []
    table.reply(1, PROSE)
    assert table.posts == [(1, "frame", PROSE)]


@pytest.mark.parametrize(
    "header",
    [
        {"Auto_Submitted": "auto-replied"},
        {"Precedence": "bulk"},
        {"Subject": "Automatische Antwort: Zombies"},
    ],
)
def test_automatic_mail_is_no_move_and_gets_no_answer(table, header):
    before = OutgoingMail.objects.count()
    table.reply(1, PROSE, **header)
    assert (table.posts, OutgoingMail.objects.count()) == ([], before)


def test_refusals_are_capped_for_a_day_and_the_words_still_held(table, monkeypatch):
    monkeypatch.setattr(replies, "REBUFFS_A_DAY", 3)
    assert [bool(table.reply(3, f"Out of turn {n}.")) for n in range(5)] == [True] * 3 + [False] * 2
    assert table.seat(3).drafts.count() == 5
    table.wait(24.1)
    assert table.reply(3, "Out of turn again.")


def test_keys_and_token_links_are_scrubbed_from_posts_and_logs(scene):
    mail = scene.last(2)
    secrets = f"{reply_address(mail)} {mail['List-Unsubscribe'][1:-1]}"
    scene.reply(2, f"/story\nWrite to {secrets}")
    scrubbed = "play@localhost http://127.0.0.1:8000/unsubscribe/…/"
    assert scene.posts[-1][2] == f"Write to {scrubbed}"
    assert keys.ScrubbingFormatter().format(logging.makeLogRecord({"msg": secrets})) == scrubbed


def test_attachments_are_ignored_and_the_receipt_says_so(scene):
    scene.reply(2, "/receipts off")
    reply = reply_to(scene.last(2), "I run.")
    reply.add_attachment(b"GIF89a", "image", "gif", filename="run.gif")
    deliver(reply)
    sweep()
    assert (scene.posts[-1][2], "Attachments" in scene.read(2)) == ("I run.", True)


def test_a_message_over_a_limit_is_refused_with_its_reason(scene):
    reply = reply_to(scene.last(2), "I run.")
    for _ in range(200):
        reply.add_attachment("more")
    deliver(reply)
    sweep()
    assert ("too many parts" in scene.read(2), len(scene.posts)) == (True, 1)
    assert scene.last(2)["In-Reply-To"] == reply["Message-ID"]


def test_a_message_that_crashes_the_reader_is_parked_and_blocks_nothing(scene, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(replies, "read", lambda *args, **kwargs: 1 / 0)
        scene.reply(2, "I run.")
    scene.reply(3, "I hide.")
    assert scene.posts[1:] == [(3, "story", "I hide.")]
    assert IncomingMail.objects.get(status="parked").note.startswith("ZeroDivisionError")


def test_repeated_hard_bounces_stop_mail_and_tell_the_table(scene):
    OutgoingMail.objects.update(status="sent")
    first, second, third = scene.mails(2)[-3:]
    for mail in (first, second, second):
        bounce(mail)
    bounce(third, "delayed", "4.4.1")
    assert scene.player(2).gets_mail
    bounce(third)
    before = len(scene.mails(2))
    scene.challenge()
    assert (len(scene.mails(2)), bool(scene.deadline(2, "answer"))) == (before, True)
    assert "Mail to the player of Bob is bouncing" in scene.read(3)
    scene.reply(2, "/status")
    assert scene.player(2).gets_mail


def test_a_bounce_of_somebody_elses_mail_counts_for_nothing(scene):
    foreign = EmailMessage()
    foreign["To"], foreign["Message-ID"] = ADDRESSES[1], "<other@example.com>"
    bounce(foreign)
    assert scene.player(2).bounces == 0


@pytest.mark.parametrize(
    ("shown", "name"), [("Anna Berg", "Anna Berg"), ("player1", ""), ('"a@example.com"', "")]
)
def test_a_players_name_comes_from_their_mail_but_never_from_an_address(table, shown, name):
    table.reply(1, "/status", From=f"{shown} <{ADDRESSES[0]}>")
    assert table.player(1).name == name


def test_commands_in_quoted_history_never_count(scene):
    scene.challenge().reply(2, "/help")
    assert "/accept" in scene.read(2)
    scene.reply(2, "Hm.")
    assert (2, "answer") in scene.waits
