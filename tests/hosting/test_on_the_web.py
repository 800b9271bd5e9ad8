"""The New film form, the link and the host's page, without JavaScript."""

from allauth.account.models import EmailAddress
from django.test import Client

from games.models import Game
from tests.accounts.visits import sign_in
from tests.cast import ADDRESSES
from tests.table import sweep
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def test_a_new_host_gives_a_name_and_sees_only_the_addresses_that_they_typed(db):
    main = Player.objects.at("main@example.com")
    EmailAddress.objects.create(user=main, email="second@example.com", verified=True)
    host = Visitor(Player.objects.at("host@example.com"))
    form = host.open("/films/new/")
    twice = "main@example.com second@example.com"
    page = form.press("Set up the film", title="Bus", own_name="Ann", addresses=twice)
    assert ("second@example.com is there twice" in page, page.fields["own_name"]) == (True, ["Ann"])
    page = page.press("Set up the film", addresses="second@example.com bo@example.com")
    sweep()
    assert "Ann invites you" in OutgoingMail.objects.get(to="bo@example.com").body()
    assert "second@example.com" in page
    mails = OutgoingMail.objects.exclude(to=main.email)
    seen = [page.html, host.open(f"{Game.objects.get().get_absolute_url()}host/").html]
    assert not [text for text in (*seen, *(mail.body() for mail in mails)) if "main@" in text]
    assert "own_name" not in host.open("/films/new/").fields


def test_joining_takes_one_press_even_with_a_sign_in_after_it(invite, settings):
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
    table = invite(2, open_seats=2)
    link, client = f"/join/{table.game.join_token}/", Client()
    assert "and no address" in client.post(link, {"own_name": "kai@example.com"}).text
    client.post(link, {"own_name": "Kai"})
    sign_in(client, "kai@example.com", next=link)
    assert client.get(link).url == table.game.get_absolute_url()
    assert "Kai joined, no character yet" in visit(table, 1).open()

    # Neither a sign-in without the press, nor one that has since been given up, takes a seat.
    sign_in(Client(), "looker@example.com", next=link)
    (client := Client()).post(link)
    sign_in(client, "other@example.com")
    assert table.game.seated()[3].player is None


def test_a_signed_out_player_at_their_own_link_is_offered_sign_in(table):
    link = f"/join/{table.game.join_token}/"
    page = Visitor(None).open(link)
    assert "just missed it" not in page
    assert f'href="/accounts/login/?next={link}"' in page.html


def test_the_hosts_page_keeps_refused_words_and_never_hits_the_wrong_seat(invite):
    table = invite(4)
    ruth, old_link = visit(table, 1), f"/join/{table.game.join_token}/"
    page = ruth.open("host/").press("Save, and tell everyone", title=" ", setting="A ferry.")
    assert ("needs a title" in page, page.fields["setting"]) == (True, ["A ferry."])
    page.press("Save, and tell everyone", title="Ferry")
    assert (table.game.title, table.game.setting) == ("Ferry", "A ferry.")

    stale, row = ruth.open("host/"), table.seat(4).pk
    assert "is not an email address" in stale.press("Invite", row=row, address="kai")
    stale.press("Invite", row=row, address=ADDRESSES[4])
    assert "has changed since" in stale.press("Withdraw the invitation", row=row)
    assert table.game.seated()[3].player.email == ADDRESSES[4]

    stale.press("Make a new link")
    assert Visitor(None).open(old_link).response.status_code == 404
    bob = visit(table, 2)
    for action in ("cancel", "renew", "remove", "host", "starter", "premise"):
        page = bob.open().post(f"{bob.home}host/", action=action, row=table.seat(3).pk, title="B")
        assert "Only the host" in page
        assert ADDRESSES[2] not in page.html
