import json
from email import message_from_bytes

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from games.actions import erasure
from games.actions.erasure import delete_account
from games.models import Report, Seat
from tests.accounts.visits import add_address, sign_in, who
from tests.mails import reply_to
from tests.table import ADDRESSES, PROSE, deliver, sweep
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.closing import mention_of
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

DELETE, BUTTON = "/accounts/delete/", "Delete my account for good"


def tables_that_hold(words):
    def readable(value):
        if not isinstance(value, bytes | memoryview):
            return str(value)
        parts = message_from_bytes(bytes(value)).walk()
        return str([bytes(value), *(part.get_payload(decode=True) for part in parts)])

    dumps = {
        model.__name__: [readable(value) for row in model.objects.values_list() for value in row]
        for model in apps.get_models()
    }
    dumps["Session"] = [session.get_decoded() for session in Session.objects.all()]
    return {name for name, dump in dumps.items() if words.lower() in str(dump).lower()}


def test_the_download_has_what_is_ones_own_and_nothing_private_of_others(scene):
    scene.reply(1, "/order accept")
    scene.reply(1, "/acept\nRuth's held words")
    scene.reply(2, "/acept\nBob's held words")
    scene.reply(2, "/ooc Bob's talk")
    ruth = visit(scene, 1)
    ruth.open("posts/4/edit/").press("Save", text="Zoë wakes.")
    ruth.open().post(f"{ruth.home}autosave/", text="Half a thought")
    response = ruth.client.get("/accounts/data/")
    data = response.json()
    seat = data["seats"][0]
    assert "attachment" in response["Content-Disposition"]
    assert data["account"]["addresses"] == [ADDRESSES[0]]
    assert [post["text"] for post in seat["posts"]] == ["A regular at the diner.", "Zoë wakes."]
    assert seat["posts"][1]["earlier_wordings"][0]["text"] == PROSE
    assert "Ruth's held words" in seat["held"][0]["text"]
    assert (seat["typing"]["text"], seat["standing_orders"]["accepts"]) == ("Half a thought", True)
    assert len(data["mail_to_you"]) == len(scene.mails(1))
    secrets = ["Bob's", ADDRESSES[1], scene.game.seed, scene.game.join_token]
    secrets += [scene.player(1).password, *scene.seat(1).letters.values_list("key", flat=True)]
    assert not [secret for secret in secrets if secret in response.text]


def test_the_download_does_not_have_a_successors_orders(scene):
    scene.reply(2, "/quit yes")
    scene.reply(1, f"/invite {ADDRESSES[3]} for Bob")
    scene.reply(4, "/order accept")
    seat = json.loads(visit(scene, 2).open("/accounts/data/").html)["seats"][0]
    assert (seat["left"], seat["standing_orders"]) == (True, None)


def test_deleting_takes_ones_own_address_and_names_the_films_that_stay_agreed(scene):
    Seat.objects.filter(number=2).update(agrees=True)
    page = visit(scene, 2).open(DELETE)
    assert "You have said yes to: Last Orders." in page
    assert "nothing was deleted" in page.press(BUTTON, email=ADDRESSES[0])
    assert not Player.objects.filter(deleted=True).exists()
    assert "Your account is deleted." in page.press(BUTTON, email=f" {ADDRESSES[1].upper()} ")
    assert Seat.objects.get(number=2).agrees


def test_a_deleted_players_addresses_are_gone_from_every_table(invite, client):
    table, bob, second = invite(2, open_seats=1), ADDRESSES[2], "second@example.com"
    table.reply(1, f"/invite {bob}")
    table.cast(1, 2, 3).frame()
    table.reply(3, "/ooc From the office", sender="office@example.com")
    table.reply(3, "yes")
    table.reply(3, "/ooc Forwarded to me", to=table.last(2), sender=bob)
    table.reply(2, f"/ooc Write to <{bob.upper()}>.", Cc=bob)
    table.reply(1, f"/acept {bob}")
    ruth = visit(table, 1)
    ruth.open().post(f"{ruth.home}autosave/", text=f"Dear {bob}")
    Report.objects.create(game=table.game, text=f"It was {bob}")
    Client().post("/accounts/login/", {"email": bob})
    elsewhere = Client()
    sign_in(elsewhere, bob)
    sign_in(client, bob)
    add_address(client, second)
    assert len(tables_that_hold(bob)) >= 10

    client.post(DELETE, {"email": second})
    sweep()
    for address in (bob, second, "office@example.com"):
        assert tables_that_hold(address) == set()
    assert who(client) is who(elsewhere) is None
    assert table.posts[-1] == (2, "ooc", "Write to <…>.")


def test_the_story_survives_without_the_name_and_the_film_plays_on(scene):
    scene.reply(1, "/name Ruth Realname")
    bob, edits = visit(scene, 2), scene.game.edits
    assert "Realname" in bob.open("story/")
    old_mail, posts = scene.last(1), scene.posts
    delete_account(scene.player(1))
    assert scene.game.edits > edits
    for page in (bob.open(), bob.open("story/"), bob.open("download.json")):
        assert PROSE in page
        assert "Realname" not in page
    scene.reply(2, "/ooc From beyond", to=old_mail)
    assert scene.posts == posts
    while scene.state.status != "finished":
        seat, kind = min(scene.waits)
        assert seat != 1
        writes = kind in ("narrate", "exit", "finale", "credits")
        scene.now(seat, f"/narrate\n{PROSE}" if writes else "/pass")
    assert not OutgoingMail.objects.filter(to__startswith="deleted").exists()


def test_an_invitation_that_has_not_left_loses_its_deleted_hosts_name(invite):
    table = invite()
    deliver(reply_to(table.last(1), f"/name Ruth Realname\n/invite {ADDRESSES[3]}"))
    sweep(send=False)
    assert "Realname" in table.read(4)
    delete_account(table.player(1))
    sweep()
    assert [mail for mail in table.outgoing(4) if "Realname" not in mail.wording()]
    assert tables_that_hold("Realname") == set()
    assert "deleted-" not in visit(table, 2).open().html


def test_the_address_can_start_afresh(scene, client):
    delete_account(scene.player(2))
    sign_in(client, ADDRESSES[1])
    assert not Player.objects.get(email=ADDRESSES[1]).seats.exists()


def test_claiming_someones_address_for_replies_erases_nothing_of_theirs(scene):
    scene.player(2).reply_addresses.create(address=ADDRESSES[0])
    mails = len(scene.mails(1))
    delete_account(scene.player(2))
    assert len(scene.mails(1)) == mails


@pytest.mark.parametrize(
    ("text", "found"),
    [
        *((text, True) for text in ("Ann@Example.com.", "_ann@example.com_", "(ann@example.com)")),
        *((text, False) for text in ("joann@example.com", "jo.ann@example.com")),
        ("ann@example.com.au", False),
    ],
)
def test_only_the_very_address_is_a_mention(text, found):
    assert bool(mention_of(["ann@example.com"]).search(text)) is found


def test_a_deleted_player_leaves_the_public_cast_list_and_the_search(scene):
    scene.reply(2, "I run. Write to player2@example.com")
    scene.publish().reply(2, "/public yes as Robert")
    anyone = Visitor(None, scene.game.public_path)
    assert "played by Robert" in anyone.open()
    erasure.delete_account(scene.player(2))
    assert "I run." in anyone.open()
    assert "Robert" not in anyone.open()
    assert "player2" not in scene.game.vocabulary.story
