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
    field, save = f"address-{row}", "Save, and tell everyone"
    page = stale.press(save, title="Boat", **{field: "kai"})
    assert ("is not an email address" in page, page.fields[field]) == (True, ["kai"])
    page = page.press(save, title=" ", **{field: ADDRESSES[4]})
    assert ("Nothing was saved" in page, table.seat(4).pk) == (True, row)
    page.press(save, title="Boat", starter=row)
    sweep()
    assert (table.game.title, table.state.marker) == ("Boat", 4)
    assert "has been withdrawn" in table.read(4)
    assert "changed the title. It is now “Boat”" not in table.read(4)
    assert "has changed since" in stale.post(f"{ruth.home}host/", action=f"remove:{row}")
    assert table.game.seated()[3].player.email == ADDRESSES[4]

    stale.press("Make a new link")
    assert Visitor(None).open(old_link).response.status_code == 404
    assert table.game.title == "Boat"
    bob, row = visit(table, 2), table.seat(3).pk
    presses = [{"action": each} for each in ("cancel", "renew", f"remove:{row}", "host")]
    for fields in (*presses, {"starter": row}, {"title": "B"}):
        page = bob.open().post(f"{bob.home}host/", **{"action": "save", "heir": row} | fields)
        assert "Only the host" in page
        assert ADDRESSES[2] not in page.html


def test_the_lobby_names_players_as_they_sat_and_loses_no_typed_word(invite):
    table = invite(4)
    Player.objects.filter(pk=table.player(1).pk).update(name="Nora")
    table.reply(1, f"/title One\n/invite {ADDRESSES[4]} for 4")
    greta = Visitor(Player.objects.at(ADDRESSES[4]), table.game.get_absolute_url())
    page = greta.press("Save my name", own_name="Greta", proposal="A ferry.")
    assert "a button of its own: A ferry." in page
    assert "Greta joined, no character yet · Yellow" in visit(table, 1).open()
    table.cast(1).reply(1, "/title Two\n/host Greta")
    assert "that is Greta now" in visit(table, 1).open("host/")
    table.reply(1, "/quit yes")
    greta.press("Send the invitation", address=ADDRESSES[5])
    page = greta.open()
    history = (
        "Nora changed the title. The host has withdrawn an earlier invitation.",
        "Seat 4 goes to Greta.",
        "Nora changed the title. It is now “Two”.",
        "Greta hosts the film",
        "Nora has left the film. Seat 1 goes to Red.",
    )
    assert [line for line in history if line not in page] == []


def test_whoever_an_early_start_leaves_out_is_told_so_and_can_be_offered_a_seat(invite):
    table = invite(4).cast(1, 2, 3)
    assert "reply /title NEW TITLE; to call it off, /cancel" in table.read(1)
    dunne, page = visit(table, 4), visit(table, 1).open()
    assert f"This leaves out {ADDRESSES[3]}." in page
    assert [label for label, b in page.buttons.items() if b.get("value") == "begin"] == [
        "Yes, begin without them"
    ]
    page.press("Yes, begin without them")
    sweep()
    for told in (table.read(4), dunne.open()):
        assert all(words in told for words in ("early", "missed no deadline", "falls free"))
    assert "/title NEW TITLE" in table.now(1, "/status")
    table.reply(2, "/quit yes")
    table.now(1, f"/invite {ADDRESSES[3]}")
    assert "You are offered the part" in table.read(4)


def test_a_first_sign_in_brings_the_browsers_language_unless_one_was_chosen(invite, settings):
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
    table = invite()
    table.reply(2, "/language en")
    Player.objects.filter(email=ADDRESSES[2]).update(language="de")
    for seat, browser, language in (
        (1, "de-AT,en;q=0.5", "de"),
        (1, "en", "de"),
        (2, "de", "en"),
        (3, "fr", "de"),
    ):
        sign_in(Client(headers={"Accept-Language": browser}), ADDRESSES[seat - 1])
        assert Player.objects.at(ADDRESSES[seat - 1]).language == language
