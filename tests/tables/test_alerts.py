"""Mail when a table opens, and asking for its seat by reply."""

import re

import pytest

from games.models import Listing, PersonalBlock, SeatRequest, TableAlert
from tests.tables.strangers import Person, keep_up, person
from tests.views.visitor import Visitor

OPENED = "A table has opened"


@pytest.fixture
def alerted(listed, sam):
    sam.open("/tables/").press("Mail me", language="en", tempo="daily")
    keep_up()
    return sam


@pytest.mark.slow
def test_only_those_whom_a_table_suits_hear_of_it_and_only_once(listed):
    wishes = {"Any": ("", ""), "Same": ("en", "daily"), "De": ("de", ""), "Live": ("", "live")}
    people = {name: Person.called(name) for name in [*wishes, "Blocked"]} | {
        "Ann": person(listed, 1)
    }
    for name, each in people.items():
        language, tempo = wishes.get(name, ("", ""))
        TableAlert.objects.create(player=each.player, language=language, tempo=tempo)
    PersonalBlock.objects.create(player=listed.player(1), blocked=people["Blocked"].player)
    keep_up()
    listed.now(1, "/unlist")
    listed.now(1, "/list 2")
    keep_up()
    counts = {name: len(each.mails(OPENED)) for name, each in people.items()}
    assert counts == {"Any": 1, "Same": 1, "De": 0, "Live": 0, "Blocked": 0, "Ann": 0}
    mail = people["Any"].read()
    assert "Ann is looking for players for “Last Orders”. A motel by the motorway" in mail
    assert "player1@" not in mail
    assert listed.game.join_token not in mail


def test_a_reply_asks_for_the_seat_and_another_withdraws(listed, alerted):
    line = "No experience, but I never stop reading about zombies."
    assert "The host has your request" in alerted.reply(OPENED, line)
    assert line in person(listed, 1).read("asks for a seat")
    assert "withdrawn" in alerted.reply("About your reply", "Withdraw, please")
    assert SeatRequest.objects.get().status == "lapsed"


def test_a_reply_takes_a_seat_where_anyone_may(listed, alerted):
    Listing.objects.update(admits_anyone=True)
    alerted.reply(OPENED, "Count me in!")
    assert alerted.sits_in(listed)


@pytest.mark.parametrize(
    ("text", "headers", "answer"),
    [
        ("No thanks", {}, "Nothing has changed"),
        ("UNSUBSCRIBE", {}, "We no longer mail you"),
        ("Me too", {"sender": "else@example.net"}, "did not count"),
        ("I am out of office", {"Auto_Submitted": "auto-replied"}, ""),
    ],
)
def test_other_replies_ask_for_nothing(alerted, text, headers, answer):
    came = alerted.reply(OPENED, text, **headers)
    assert answer in came
    assert bool(came) == bool(answer)
    assert not SeatRequest.objects.exists()


def test_the_mails_link_stops_them_but_not_by_a_get(alerted):
    path = re.search(r"/unsubscribe/\S+/tables/", alerted.read())[0]
    page = Visitor(None).open(path)
    assert TableAlert.objects.exists()
    assert "These mails have stopped" in page.press("Stop these mails")
    assert not TableAlert.objects.exists()


@pytest.mark.slow
def test_a_player_finds_tables_by_mail(listed, invite):
    own = invite(title="Another")
    assert "Last Orders (English · 24 hours a move" in " ".join(own.reply(2, "/tables").split())
    own.reply(2, "/tables on")
    assert list(TableAlert.objects.values_list("language", "tempo")) == [("en", "daily")]
    own.reply(2, "/tische aus")
    assert not TableAlert.objects.exists()
