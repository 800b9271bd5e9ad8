"""Replies that come by an odd way are played, or their player is told why not."""

import pytest

from games.actions.erasure import delete_account
from games.models import Game, Letter
from tests.mails import reply_address, reply_to, text_of
from tests.table import ADDRESSES, PROSE, sweep
from zombiecinema.mailroom import keys, sorting, tasks
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.mailroom.reading import read

FROM = "Zombie Cinema <play@localhost>"
STRANGER = "stranger@example.org"
both_ways = pytest.mark.parametrize("plus", [True, False], ids=["plus", "tag"])


@pytest.fixture
def film(settings, invite, plus):
    settings.MAIL_PLUS_ADDRESSING = plus
    table = invite()
    for seat in (1, 2, 3):
        admit(reply_to(table.last(seat), f"/character Number{seat}\nA regular at the diner."))
    return table


def admit(message):
    admitted = sorting.admit(message if isinstance(message, bytes) else message.as_bytes())
    sweep()
    return admitted


def unquoted(mail, text, **headers):
    reply = reply_to(mail, text, **headers)
    reply.set_content(text)
    return reply


def with_from(mail, field):
    return field.encode() + b"\n" + reply_to(mail, PROSE, From=None).as_bytes()


def forget(mail):
    """As a restore from a backup that is older than this mail does."""
    rows = OutgoingMail.objects.filter(message_id=mail["Message-ID"])
    Letter.objects.filter(mail__in=rows).delete()
    rows.delete()
    return mail


def test_a_reply_to_from_is_played_once(table):
    reply = unquoted(table.last(1), PROSE, To=FROM)
    assert admit(reply)
    assert admit(reply)
    assert table.posts == [(1, "frame", PROSE)]


def test_references_stand_in_for_in_reply_to(table):
    thread = " ".join(mail["Message-ID"] for mail in table.mails(1))
    admit(unquoted(table.last(1), PROSE, To=FROM, In_Reply_To=None, References=thread))
    assert table.posts == [(1, "frame", PROSE)]


def test_where_the_relay_replaced_our_message_id_the_quote_has_the_key(table):
    mail = table.last(1)
    reply = reply_to(mail, PROSE, To=FROM, In_Reply_To="<0100abc@relay.example>")
    html = f"<p>{PROSE}</p><blockquote type=cite>{text_of(mail, 'html')}</blockquote>"
    reply.add_alternative(html, subtype="html")
    admit(reply)
    assert table.posts == [(1, "frame", PROSE)]


def test_a_reply_to_from_by_another_address_is_asked_about_at_the_known_one(table):
    admit(reply_to(table.last(1), PROSE, To=FROM, From=STRANGER))
    assert (table.posts, STRANGER in table.read(1)) == ([], True)
    assert not OutgoingMail.objects.filter(to=STRANGER)


def test_what_a_player_writes_to_the_mailboxs_owner_is_left_alone(table):
    mail, before = table.last(1), (IncomingMail.objects.count(), OutgoingMail.objects.count())
    assert not admit(reply_to(mail, "Look at this!", To=FROM, Subject=f"Fwd: {mail['Subject']}"))
    assert not admit(unquoted(mail, "Cake?", To=FROM, In_Reply_To=None))
    assert not admit(unquoted(mail, "Cake!", To=FROM, In_Reply_To="<CAF3x9@localhost>"))
    assert (IncomingMail.objects.count(), OutgoingMail.objects.count()) == before


@pytest.mark.parametrize("field", ["From: {0} <{0}>", "From: Jane (home, work) <{0}>"])
def test_a_from_that_breaks_the_standard_is_read(table, field):
    admit(with_from(table.last(1), field.format(ADDRESSES[0])))
    assert table.posts == [(1, "frame", PROSE)]


@pytest.mark.parametrize("field", ["From: Ruth", "X-From: none", "From: a@x.org, b@x.org"])
def test_a_reply_without_a_sender_is_asked_about_and_trusts_no_other(table, field):
    mail = table.last(1)
    admit(with_from(mail, field))
    assert (table.posts, "without a sender" in table.read(1)) == ([], True)
    table.reply(1, "yes")
    assert table.posts == [(1, "frame", PROSE)]
    admit(with_from(table.last(1), field))
    assert (len(table.posts), table.player(1).reply_addresses.count()) == (1, 0)


def test_a_persons_mail_that_an_exchange_rule_redirected_is_played(table):
    rule = {
        "X_MS_Exchange_Inbox_Rules_Loop": "films@corp.example",
        "Resent_From": "films@corp.example",
    }
    admit(reply_to(table.last(1), PROSE, **rule))
    assert table.posts == [(1, "frame", PROSE)]


@both_ways
@pytest.mark.parametrize("write", [reply_to, unquoted])
def test_after_a_restore_the_player_is_told_and_keeps_their_words(film, write):
    reply = write(forget(film.last(1)), PROSE)
    assert admit(reply)
    assert (film.posts, "no longer counts" in film.read(1)) == ([], True)
    told = len(film.mails(1))
    admit(reply)
    assert len(film.mails(1)) == told
    admit(reply_to(film.last(1), "/post"))
    assert film.posts == [(1, "frame", PROSE)]


def test_a_lost_key_is_answered_in_the_film_of_its_thread(table, invite):
    other = invite(title="Last Orders II")
    mail = forget(table.last(1))
    admit(reply_to(mail, PROSE, Subject="Hm", References=mail["References"]))
    admit(reply_to(forget(other.last(2)), PROSE))
    held = [seat.game_id for n in (1, 2) for seat in table.player(n).seats.exclude(drafts=None)]
    assert held == [table.pk, other.pk]


def test_a_player_whose_film_is_gone_is_told_at_the_known_address(table):
    mail = table.last(1)
    Game.objects.all().delete()
    admit(reply_to(mail, PROSE))
    told = OutgoingMail.objects.latest("pk")
    assert (told.to, "belongs to no film" in told.body()) == (ADDRESSES[0], True)


@both_ways
@pytest.mark.parametrize("header", [{"From": STRANGER}, {"Auto_Submitted": "auto-replied"}])
def test_with_a_lost_key_no_stranger_or_machine_is_stored_or_answered(film, header):
    reply = reply_to(forget(film.last(1)), PROSE, **header)
    before = OutgoingMail.objects.count()
    assert (admit(reply), OutgoingMail.objects.count()) == (False, before)


@pytest.mark.parametrize("to", [None, FROM])
def test_a_revoked_key_stays_dead_and_its_player_is_told(table, to):
    old = table.last(1)
    table.reply(1, "/revoke")
    admit(reply_to(old, PROSE, To=to or reply_address(old)))
    assert (table.posts, "no longer counts" in table.read(1)) == ([], True)


def test_made_up_keys_cannot_flood_a_player(table):
    mail, before = table.last(1), len(table.mails(1))
    for number in range(12):
        admit(unquoted(mail, f"{PROSE} {number}", To=keys.reply_address(keys.new_key())))
    assert (len(table.mails(1)) - before, table.seat(1).drafts.count()) == (10, 10)


@both_ways
def test_a_bounce_is_let_in_by_the_key_in_its_copy(film):
    mail = film.last(1)
    for name in ("Message-ID", "In-Reply-To", "References"):
        del mail[name]
    copy = mail.as_string()
    head = "From: MAILER-DAEMON@relay.example\nTo: play@localhost\nSubject: Undelivered Mail\n"
    assert admit(f"{head}\n550 5.1.1 No such user\n\n{copy}".encode())
    stored = IncomingMail.objects.latest("pk")
    assert (stored.reason, stored.key) == ("bounce", film.seat(1).letters.latest("pk").key)


@both_ways
def test_a_reply_reads_the_same_after_the_purge(film, clock):
    admit(reply_to(film.last(1), f"/frame The Diner\n{PROSE}"))
    admit(reply_to(film.last(2), "/status"))
    mail = film.last(2)
    row = OutgoingMail.objects.get(message_id=mail["Message-ID"])
    OutgoingMail.objects.update(status="sent", created_at=row.created_at - tasks.KEEP_RAW * 2)
    tasks.purge()
    assert not OutgoingMail.objects.exclude(raw=b"")
    assert OutgoingMail.objects.get(pk=row.pk).wording() == row.wording()
    # Nothing but our own words tells where this quote ends.
    reply = unquoted(mail, f"{text_of(mail)}\nI run for the van.")
    assert read(reply.as_bytes()).text != "I run for the van."
    admit(reply)
    assert film.posts[1:] == [(2, "story", "I run for the van.")]


def test_a_deleted_players_address_does_not_outlast_the_purge(scene):
    scene.now(2, f"/ooc Write to me at {ADDRESSES[1]}")
    scene.reply(3, "/status")
    OutgoingMail.objects.update(status="sent", created_at="2020-01-01T00:00Z")
    tasks.purge()

    def mentions():
        return [row for row in OutgoingMail.objects.all() if ADDRESSES[1] in row.wording()]

    assert {row.to for row in mentions()} - {ADDRESSES[1]}
    delete_account(scene.player(2))
    assert not mentions()
