import socket
import threading

import pytest
from django.test import Client

from games.models import Game, Letter
from tests.table import sweep
from zombiecinema import mailbox
from zombiecinema.mailroom import outbox, smtp
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

HOME = f"/mailbox/{mailbox.secret()}/"
CHARACTER = "/character Zoë\nA night nurse.\n.\n> Her own quote."

# The listener has its own threads, which see only what is committed.
committed = pytest.mark.django_db(transaction=True)


@pytest.fixture(scope="module")
def listener():
    bound = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=smtp.listen, args=[bound], daemon=True).start()
    return bound.getsockname()


@pytest.fixture(autouse=True)
def _local(settings, listener, db):
    settings.LOCAL_MAILBOX = listener


def newest(table, seat):
    return f"{HOME}?mail={table.outgoing(seat).last().pk}"


def test_the_page_needs_its_secret_and_a_local_server(client, invite, settings):
    paths = ["", f"{invite().outgoing(1).last().pk}/"]
    for secret in ("0" * 32, "ü"):
        assert {client.get(f"/mailbox/{secret}/{path}").status_code for path in paths} == {404}
        assert client.post(f"/mailbox/{secret}/trial/").status_code == 404
    assert {client.get(HOME + path).status_code for path in paths} == {200}
    settings.LOCAL_MAILBOX = None
    assert {client.get(HOME + path).status_code for path in paths} == {404}


def test_an_empty_mailbox_offers_the_sample_film(client):
    assert f'action="{HOME}sample/"' in client.get(HOME).text
    assert client.post(f"/mailbox/{'0' * 32}/sample/").status_code == 404
    assert "The Last Ferry from Skarra" in client.post(f"{HOME}sample/", follow=True).text


def test_an_empty_mailbox_starts_one_trial_film(client):
    assert "newgame" in client.get(HOME).text
    assert client.get(f"{HOME}trial/").status_code == 405
    assert Client(enforce_csrf_checks=True).post(f"{HOME}trial/").status_code == 403
    for _ in range(2):
        assert "on their way" in client.post(f"{HOME}trial/", follow=True).text
    sweep()
    assert Game.objects.count() == 1
    assert client.get(HOME).text.count("Owes a character") == 3


def test_the_page_opens_on_whoever_owes_a_move(client, table):
    page = client.get(HOME).text
    assert "Reply as player1@example.com" in page
    assert page.count("Owes nothing") == 2


def test_a_code_that_just_came_is_shown_first(client, table):
    outbox.post(outbox.new_message(table.addresses[1], "Your code", "ABCD-EFGH"))
    page = client.get(HOME).text
    assert "<pre>ABCD-EFGH" in page
    assert "Open their latest game mail" in page


@pytest.mark.parametrize("query", ["mail=x", "mail=²", "mail=999", f"mail={'9' * 30}"])
def test_an_unknown_mail_is_not_found(client, query):
    assert client.get(f"{HOME}?{query}").status_code == 404


def test_a_mail_whose_body_was_purged_still_opens(client, invite):
    invite()
    OutgoingMail.objects.update(raw=b"")
    assert client.get(HOME).status_code == 200


def test_the_html_view_is_sandboxed_and_its_moves_lead_to_the_reply_box(client, table):
    frame = client.get(f"{HOME}{table.outgoing(1).last().pk}/")
    policy = frame["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'; style-src 'unsafe-inline';")
    assert "sandbox" in policy
    assert "script" not in policy
    assert 'data-move="/pass"' in frame.text
    assert "mailto:" not in frame.text


def test_a_move_fills_the_box_keeps_the_text_and_sends_nothing(client, table):
    before = IncomingMail.objects.count()
    page = client.post(newest(table, 1), {"move": "/frame", "text": "/pass\r\nRain."})
    assert page.context["text"] == "/frame\nRain."
    assert IncomingMail.objects.count() == before


def test_polling_is_answered_only_when_something_changed(client, table):
    seen = {"X-Mailbox-Version": client.get(HOME).context["version"]}
    assert client.get(HOME, headers=seen).status_code == 204
    table.frame()
    assert client.get(HOME, headers=seen).status_code == 200


@committed
def test_a_reply_goes_through_smtp_and_is_played(client, invite):
    table = invite()
    assert client.post(newest(table, 2), {"text": CHARACTER}).status_code == 302
    assert b" wrote:\r\n> " in bytes(IncomingMail.objects.get().raw)
    sweep()
    assert table.game.posts.get().text == CHARACTER.partition("\n")[2]
    assert table.seat(2).character == "Zoë"


@committed
def test_a_refused_reply_says_why_and_keeps_its_text(client, invite):
    table = invite()
    Letter.objects.update(revoked=True)
    page = client.post(newest(table, 2), {"text": CHARACTER}).text
    assert "Your reply was refused: This reply address is unknown" in page
    assert "A night nurse." in page


def test_a_listener_that_is_down_costs_no_text(client, table, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.LOCAL_MAILBOX = deaf.getsockname()
        page = client.post(newest(table, 1), {"text": CHARACTER}).text
    assert "nothing was sent" in page
    assert "A night nurse." in page


def test_an_empty_reply_is_not_sent(client, table):
    assert "Write something" in client.post(newest(table, 1), {"text": " "}).text


def test_the_trial_is_restarted_once_and_leaves_other_films_alone(client, table):
    client.post(f"{HOME}trial/")
    sweep()
    first = client.get(HOME).context["trial"].slug
    for _ in range(2):
        client.post(f"{HOME}trial/", {"instead_of": first})
    sweep()
    page = client.get(f"{HOME}?to=ann@example.com")
    assert set(Game.objects.values_list("pk", flat=True)) == {table.pk, page.context["trial"].pk}
    assert (page.context["trial"].slug != first, len(page.context["mails"])) == (True, 1)
    assert "Step 1 of 5" in page.text


@committed
def test_the_page_stays_with_the_sender_until_their_reply_has_moved_the_film(client, invite):
    table = invite()
    held = client.post(newest(table, 2), {"text": "/accept"}).url
    sweep()
    assert "Reply as player2@example.com" in client.get(held).text
    played = client.post(newest(table, 2), {"text": CHARACTER}).url
    assert "Reply as player2@example.com" in client.get(played).text
    sweep()
    assert "Reply as player3@example.com" in client.get(played).text


def test_the_frame_of_a_mail_that_is_gone_stays_empty(client, db):
    frame = client.get(f"{HOME}999999/")
    assert (frame.status_code, frame.content, frame["X-Frame-Options"]) == (200, b"", "SAMEORIGIN")
