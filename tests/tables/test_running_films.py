"""A stranger takes a free seat of a running film, and a table removes one of its players."""

import pytest

from games.audience.track_record import TrackRecord, track_record
from games.models import Listing, RemovalVote
from tests.cast import PROSE
from tests.mails import text_of
from tests.tables.strangers import is_listed, keep_up, pass_days, person
from tests.views.visitor import visit

MAY = "May a stranger"
PRIVATE = "A private question"


def propose_listing(table):
    table.now(4, "/quit yes")
    return table.now(1, "/list 1")


def test_a_seat_is_listed_once_all_present_players_agree(four, sam):
    assert "no free seat" in four.now(1, "/list 1")
    assert "Yet to agree: 2" in propose_listing(four)
    assert "table talk included" in person(four, 2).read(MAY)
    person(four, 2).reply(MAY, "Fine by me.")
    assert not is_listed(four)
    assert "May a stranger take" in visit(four, 3).open("/films/")
    assert "Have your say" in visit(four, 3).open()
    visit(four, 3).open("listing/").press("Yes, list the seat")
    assert "All present players agree" in person(four, 1).read("is listed")

    page = sam.ask(four)
    assert "you would read the story so far" in page
    assert PROSE not in page
    person(four, 1).reply("asks for a seat", "ok")
    assert "You are offered the part of Father Dunne" in sam.read()
    assert PROSE in sam.read()
    sam.reply("", "/ooc Hello all")
    keep_up()
    assert four.posts[-1] == (4, "ooc", "Hello all")
    assert (Listing.objects.get().status, four.state.acting_host) == ("closed", 1)


@pytest.mark.slow
def test_one_no_ends_it_and_nobody_learns_whose(four):
    propose_listing(four)
    person(four, 2).reply(MAY, "I'd rather not, sorry.")
    assert "Ben" not in person(four, 1).read("is not listed").partition("http")[0]
    assert "This film is not listed." in person(four, 3).reply(MAY, "yes")
    assert not is_listed(four)
    assert [kind for _seat, kind, _text in four.posts] == ["frame"]


@pytest.mark.slow
def test_someone_who_comes_back_is_asked_too_and_so_is_everyone_about_anyone(four):
    four.now(3, "/away")
    propose_listing(four)
    four.now(2, "/list yes")
    assert is_listed(four)
    four.reply(3, "/resume")
    assert not is_listed(four)
    keep_up()
    person(four, 3).reply(MAY, "Klar, gerne")
    assert is_listed(four)
    assert "Yet to agree: 2" in four.now(1, "/list anyone")
    assert "Whoever asks first" in person(four, 2).read(MAY)


@pytest.mark.slow
def test_a_newcomer_in_the_first_hosts_seat_does_not_host(four, sam):
    four.now(1, "/quit yes")
    four.now(2, "/list 1 anyone")
    for seat in (3, 4):
        four.now(seat, "/list yes")
    sam.ask(four)
    sam.reply("", "/ooc Hello all")
    assert four.state.acting_host == 2


def test_the_others_together_remove_a_player_who_hears_nothing_before(four):
    host, mails = person(four, 1), len(four.mails(1))
    assert "1 of the 3" in four.now(2, "She is cruel.\n/remove Ann\nReally cruel.")
    assert "Ben" not in person(four, 3).read(PRIVATE).partition("http")[0]
    person(four, 3).reply(PRIVATE, "Yes, she has to go.")
    pages = [visit(four, 1).open(path) for path in ("", "people/", "/films/")]
    assert not [page for page in pages if "Votes to" in page or "be removed" in page]
    assert (host.mails(PRIVATE), len(four.mails(1))) == ([], mails)
    assert [kind for _seat, kind, _text in four.posts] == ["frame"]

    page = visit(four, 4).open("people/")
    assert "2 of the 3" in page
    assert "has been removed from the film" in page.press("Yes, remove them")
    keep_up()
    assert "The other players have together removed you" in host.read()
    assert "cruel" not in " ".join(map(text_of, host.mails()))
    assert "have together removed you" in visit(four, 1).open()
    assert (four.state.acting_host, four.state.seat(1).quit) == (2, True)
    assert track_record(host.player) == TrackRecord(finished=0, left=1)
    assert "The table has removed" in four.now(2, "/invite player1@example.com")
    assert not RemovalVote.objects.exists()
    assert "no longer be reworded" in four.reply(1, "/edit 5\nI am watching you.")
    answer = person(four, 2).reply("has been removed", "Yes, please find us a replacement for Ann.")
    assert "Yet to agree: 2" in answer


def test_one_no_keeps_the_player(four):
    four.now(1, "/remove Dev")
    assert "stays in the film" in person(four, 2).reply(PRIVATE, "No, let him stay")
    assert "so they stay" in person(four, 1).read("Nobody is removed")
    assert not RemovalVote.objects.exists()
    assert not four.state.seat(4).quit


@pytest.mark.slow
def test_an_absent_player_holds_nothing_up_but_nobody_removes_alone(four):
    four.now(3, "/away")
    four.now(1, "/remove Dev")
    four.now(2, "/away")
    keep_up()
    assert not four.state.seat(4).quit
    person(four, 3).reply(PRIVATE, "Agreed")
    assert four.state.seat(4).quit


@pytest.mark.slow
def test_the_last_holdouts_leaving_settles_it(four):
    for seat in (1, 2):
        four.now(seat, "/remove 4")
    four.now(3, "/quit yes")
    keep_up()
    assert four.state.seat(4).quit
    assert "It takes two" in four.now(1, "/remove Ben")


@pytest.mark.slow
def test_votes_lapse_after_a_week(four):
    four.now(1, "/pause")
    four.now(1, "/remove Dev")
    pass_days(four, 7)
    assert not RemovalVote.objects.exists()


@pytest.mark.slow
def test_a_late_yes_does_not_hit_the_seats_next_player(four):
    four.now(1, "/remove Dev")
    four.now(4, "/quit yes")
    four.now(1, "/invite heir@example.com")
    assert "no longer in the film" in person(four, 2).reply(PRIVATE, "yes")
    assert "withdrawn" in four.now(1, "/remove 4")
