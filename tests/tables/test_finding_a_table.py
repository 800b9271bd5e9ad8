"""Listing a film that has not begun, asking for a seat, and the host's answer."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import listing_upkeep
from games.audience.track_record import TrackRecord, track_record
from games.models import Game, Listing, SeatRequest
from tests.cast import PROSE
from tests.mails import text_of
from tests.table import sweep
from tests.tables.conftest import named
from tests.tables.strangers import Person, is_listed, keep_up, pass_days, path_of, person
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player

ASKS = "asks for a seat"


def test_anyone_can_read_a_listing_but_finds_no_address_link_or_slug(listed):
    game = listed.game
    setting = f"A motel. Write to ann@example.org or join at {game.join_url}"
    Game.objects.update(setting=setting, opening="A secret opening")
    for path in ("/tables/", path_of(listed)):
        page = Visitor(None).open(path)
        for fact in ("Last Orders", "A motel", "English · 24 hours a move · 2 free seats", "Gore"):
            assert fact in page
        for secret in ("@example", game.join_token, game.slug, "secret opening"):
            assert secret not in page.html
    assert "Beginners welcome." in page


def test_the_list_can_be_narrowed_to_a_language_and_a_pace(listed):
    def shows(query):
        return "Last Orders" in Visitor(None).open(f"/tables/?{query}")

    assert shows("language=en&tempo=daily")
    assert shows("language=%00&tempo=whenever&page=x")
    assert not shows("language=de")
    assert not shows("tempo=live")


def test_by_invitation_only_members_see_the_list(listed, sam, settings):
    settings.SIGN_UP = "invitation"
    for path in ("/tables/", path_of(listed), f"{path_of(listed)}report/"):
        assert Visitor(None).client.get(path).url.startswith("/accounts/login/")
        assert "Last Orders" in sam.open(path)


def test_the_host_admits_by_a_plain_reply_and_nobody_sees_an_address(listed, sam):
    ann = person(listed, 1)
    assert "The host has your request" in sam.ask(listed, "Night owl.\r\nMail me: sam@example.net")
    assert "“Night owl. Mail me: […]” Their record: No film finished or abandoned yet." in ann.read(
        ASKS
    )
    assert not sam.sits_in(listed)

    assert "Sam Stone has a seat" in ann.reply(ASKS, "Sure, let him in!\n\nAnn")
    assert sam.sits_in(listed)
    assert listed.posts == []
    assert "Ann has given you a seat in “Last Orders”" in sam.read()
    assert "#composer" in sam.open(path_of(listed)).html
    assert "player1@" not in sam.read() + sam.open(path_of(listed)).html
    assert listed.game.join_token not in sam.read() + sam.open(path_of(listed)).html
    to_the_host = [*map(text_of, ann.mails()), visit(listed, 1).open().html]
    assert not [text for text in to_the_host if "sam@" in text]


def test_a_no_is_passed_on_without_its_words_and_is_final(listed, sam):
    sam.ask(listed)
    person(listed, 1).reply(ASKS, "No, he sounds dull.")
    assert "there is none for you this time" in sam.read()
    assert "dull" not in sam.read()
    page = sam.open(path_of(listed))
    assert "This table has no seat for you." in page
    page.post(path_of(listed), do="ask", line="Please!")
    assert SeatRequest.objects.get().status == "turned_away"


def test_an_unclear_reply_is_asked_about_and_then_settled(listed, sam):
    ann = person(listed, 1)
    sam.ask(listed)
    assert "Shall Sam Stone have a seat?" in ann.reply(ASKS, "Hm, has he played before?")
    assert not sam.sits_in(listed)
    assert listed.seat(1).drafts.get().text == "Hm, has he played before?"
    ann.reply("", "yes")
    assert sam.sits_in(listed)
    assert listed.posts == []


@pytest.mark.slow
def test_each_reply_answers_its_own_request(listed, sam, tia):
    ann = person(listed, 1)
    sam.ask(listed)
    tia.ask(listed)
    assert "Say whom you mean" in listed.now(1, "/admit")
    assert "Tia asks for a seat: reply /admit Tia or /turnaway Tia" in ann.read()
    ann.reply("Sam Stone asks", "/admit")
    assert (sam.sits_in(listed), tia.sits_in(listed)) == (True, False)
    listed.now(1, "She is rude.\n/turn away tia")
    assert "there is none for you" in tia.read()
    assert listed.posts == []
    assert "has been given a seat already" in ann.reply("Sam Stone asks", "no")


def test_the_host_answers_on_the_web_and_the_last_seat_ends_other_requests(listed, sam, tia):
    uma = Person.called("Uma")
    for each in (sam, tia, uma):
        each.ask(listed)
    host = visit(listed, 1)
    assert "3 players ask for a seat" in host.open()
    assert "Shall Tia have a seat?" in host.open("/films/")
    for each in (sam, tia):
        request = SeatRequest.objects.get(player=each.player).pk
        assert "has a seat" in host.open("listing/").press("Give them a seat", request=request)
    assert "there is none for you this time" in uma.read()
    assert not is_listed(listed)

    listed.now(1, "/remove Tia")
    assert is_listed(listed)
    assert "Last Orders" not in tia.open("/tables/")
    assert "The host has your request" in uma.ask(listed)


def test_a_no_to_a_request_that_has_ended_is_final_too(listed, sam):
    sam.ask(listed).press("Withdraw my request")
    assert "Sam Stone gets no seat" in person(listed, 1).reply(ASKS, "No thanks")
    assert "This table has no seat for you." in sam.open(path_of(listed))


@pytest.mark.slow
def test_with_anyone_admitted_strangers_begin_a_film(listed, sam, tia):
    listed.now(1, "/list anyone")
    assert "You have a seat." in sam.ask(listed, "")
    tia.ask(listed)
    assert "has taken a seat" in person(listed, 1).read("Tia has taken")
    listed.now(1, "/character Ruth\nA nurse.")
    sam.reply("", "/character Bob\nA cook.")
    tia.reply("", "/character Zoë\nA trucker.")
    keep_up()
    assert listed.state.status == "playing"
    assert Listing.objects.get().status == "closed"
    assert Visitor(None).open(path_of(listed)).response.status_code == 404


@pytest.mark.parametrize(
    ("line", "why"), [(" \x00\n", "Write a line about yourself"), ("x" * 501, "yours has 501")]
)
def test_a_bad_line_is_refused_and_kept(listed, sam, line, why):
    page = sam.ask(listed, line)
    assert why in page
    assert page.fields["line"][0].count("x") == line.count("x")
    assert not SeatRequest.objects.exists()


def test_a_line_comes_back_if_the_table_has_closed_meanwhile(listed, sam):
    form = sam.open(path_of(listed))
    listed.now(1, "/unlist")
    page = form.press("Ask for a seat", line="A line that took me a while.")
    assert "This table is not open" in page
    assert "A line that took me a while." in page


@pytest.mark.parametrize(("path", "field"), [("", "line"), ("report/", "text")])
def test_words_come_back_to_a_member_who_was_signed_out(listed, settings, path, field):
    settings.SIGN_UP = "invitation"
    response = Visitor(None).client.post(path_of(listed) + path, {field: "Words of mine"})
    assert "Words of mine" in response.text


def test_a_request_counts_once_needs_a_name_and_can_be_withdrawn(listed):
    nameless = Person(Player.objects.at("new@example.net"))
    form = nameless.open(path_of(listed))
    assert "Give a name" in form.press("Ask for a seat", line="<b>Hi</b>")
    for _click in range(2):
        page = form.press("Ask for a seat", line="<b>Hi</b>", own_name="Noa")
    assert len(person(listed, 1).mails("Noa asks")) == 1
    assert "<b>Hi" not in page.html + visit(listed, 1).open("listing/").html
    assert "withdrawn" in page.press("Withdraw my request")
    assert "The request of Noa has ended" in person(listed, 1).reply(ASKS, "yes")
    assert not nameless.sits_in(listed)


def test_a_film_is_listed_as_it_is_made_and_changed_on_the_web(db, clock, sam):
    form = sam.open("/films/new/?listed=on")
    form.press("Set up the film", title="Motel", played_in="de", listed="on", content_notes="drugs")
    listing = Listing.objects.get()
    assert "Deutsch · 24 hours a move · 3 free seats" in Visitor(None).open("/tables/")
    assert listing.game.content_notes == ["drugs"]

    page = sam.open(f"{listing.game.get_absolute_url()}listing/")
    page = page.press("Save the listing", seats=5, admits="anyone", note="Slapstick\x00")
    assert "5 free seats), and anyone may take a seat" in page
    assert "is not listed any more" in page.press("End the listing")
    assert "Motel" not in Visitor(None).open("/tables/")


def test_a_nameless_host_makes_no_film_until_they_give_a_name(db, clock):
    form = Person(Player.objects.at("new@example.net")).open("/films/new/")
    assert "Give your name" in form.press("Set up the film", title="Motel", listed="on")
    assert not Game.objects.exists()
    form.press("Set up the film", title="Motel", listed="on", own_name="Noa")
    assert "Hosted by Noa" in Visitor(None).open("/tables/")


@pytest.mark.parametrize(
    ("seat", "command", "answer"),
    [
        (2, "/list 1", "Only the host"),
        (1, "/list 4", "The most seats that this film can list is 3"),
        (1, "/list 1 klingon", "“klingon” means nothing after /list"),
        (1, "/unlist", "This film is not listed."),
        (1, "/list", "List this film among the open tables"),
    ],
)
def test_what_lists_nothing(invite, seat, command, answer):
    table = named(invite())
    assert answer in " ".join(table.reply(seat, command).split())
    assert not Listing.objects.exists()


@pytest.mark.slow
def test_a_bare_command_lists_after_a_yes_and_german_works_too(invite):
    table = named(invite())
    table.reply(1, "/list")
    table.reply(1, "Yes please")
    assert "English · 24 hours a move · 1 free seat" in Visitor(None).open("/tables/")
    table.reply(1, "/ausschreiben zwei Plätze auf Deutsch, für alle")
    listing = Listing.objects.get()
    assert (listing.seats, listing.language, listing.admits_anyone) == (2, "de", True)


def test_a_practice_film_cannot_be_listed(listed):
    listed.reply(1, "/unlist")
    Game.objects.update(practice=True)
    page = visit(listed, 1).open("listing/")
    assert "A practice film can't be listed." in page.post(
        page.response.request["PATH_INFO"], do="list"
    )
    assert not is_listed(listed)


def test_a_stranger_sees_no_part_of_an_invited_friends_address(listed, sam):
    listed.now(1, "/invite secretive@example.org\n/list anyone")
    sam.ask(listed)
    assert "secretive" not in sam.read() + sam.open(path_of(listed)).html


@pytest.mark.slow
def test_a_listing_expires_a_week_after_its_host_was_last_heard_from(listed, sam):
    ann = person(listed, 1)
    pass_days(listed, 5)
    listed.now(1, "/ooc Still here.")
    keep_up()
    pass_days(listed, 5)
    sam.ask(listed)
    assert listing_upkeep.films_due() == set()
    pass_days(listed, 2)
    assert not is_listed(listed)
    assert "there is none for you" in sam.read()
    ann.reply("has expired", "Yes, keep looking")
    assert is_listed(listed)


@pytest.mark.slow
def test_a_request_that_a_busy_host_ignores_ends_after_a_week(listed, sam):
    sam.ask(listed)
    pass_days(listed, 6)
    listed.now(1, "/ooc Still here.")
    pass_days(listed, 1)
    assert is_listed(listed)
    assert "there is none for you" in sam.read()


@pytest.mark.slow
def test_a_listing_closes_when_its_host_hands_over(listed, sam):
    listed.now(1, "/list anyone")
    sam.ask(listed)
    listed.now(1, "/host Sam")
    assert not is_listed(listed)


def test_a_new_host_takes_over_neither_the_note_nor_the_open_door(listed, sam):
    listed.now(1, "/list anyone")
    sam.ask(listed)
    listed.now(1, "/host Sam")
    form = sam.open(f"{listed.game.get_absolute_url()}listing/")
    assert (form.fields["note"], form.fields["admits"]) == ([""], ["ask"])
    sam.reply("", "/list 1")
    listing = Listing.objects.get()
    assert (listing.host.player, listing.note, listing.admits_anyone) == (sam.player, "", False)


@pytest.mark.slow
def test_the_film_waits_for_its_listed_seat_but_only_two_paces_once_it_could_begin(invite):
    table = named(invite())
    table.reply(1, "/list 1")
    table.cast(1, 2)
    pass_days(table, 4)
    table.now(3, "/character Zoë\nA trucker.")
    keep_up()
    assert table.game.waits.get().deadline == timezone.now() + timedelta(days=2)
    pass_days(table, 1.9)
    assert is_listed(table)
    pass_days(table, 0.2)
    assert (table.state.status, len(table.state.seats)) == ("playing", 3)


@pytest.mark.slow
def test_a_late_stranger_gets_a_whole_pace_to_cast(invite, sam):
    table = named(invite())
    table.reply(1, "/list 1 anyone")
    table.cast()
    keep_up()
    pass_days(table, 1.9)
    sam.ask(table)
    pass_days(table, 0.9)
    sam.reply("", "/character Kit\nA student.")
    assert (table.state.status, len(table.state.seats)) == ("playing", 4)


@pytest.mark.slow
def test_a_film_whose_listed_seats_are_taken_waits_for_no_other(invite, sam):
    table = named(invite(2, open_seats=2))
    table.reply(1, "/list 1 anyone")
    sam.ask(table)
    sam.reply("", "/character Kit\nA student.")
    table.cast().wait(13)
    assert table.state.status == "playing"


@pytest.mark.slow
def test_an_unlisted_film_no_longer_waits(invite):
    table = named(invite())
    table.reply(1, "/list 1")
    table.cast().now(1, "/unlist")
    table.wait(13)
    assert table.state.status == "playing"


@pytest.mark.slow
def test_the_record_counts_films_finished_and_left_but_no_practice(credits_roll):
    table = credits_roll
    table.now(2, "/quit yes")
    assert track_record(table.player(3)) == TrackRecord(finished=0, left=0)
    while table.state.status != "finished":
        table.now(min(table.waits)[0], f"/narrate\n{PROSE}")
    sweep()
    assert track_record(table.player(2)) == TrackRecord(finished=0, left=1)
    assert str(track_record(table.player(3))) == "Films finished: 1. Left before the end: 0."
    Game.objects.update(practice=True)
    assert {track_record(table.player(seat)) for seat in (2, 3)} == {TrackRecord(0, 0)}


@pytest.mark.slow
def test_leaving_before_the_start_is_not_held_against_anyone(invite):
    table = invite(4).cast(1, 2, 4)
    table.now(4, "/quit yes")
    table.cast(3)
    assert table.state.status == "playing"
    assert track_record(table.player(4)) == TrackRecord(0, 0)
