"""Two people are kept apart at every door, and moderators hear of listings and private posts."""

import json
from pathlib import Path

import pytest

from games.actions import admitting, blocking, erasure, lobby, table_alerts
from games.actions.submit import submit
from games.audience.own_data import own_data
from games.audience.tables import open_to
from games.door.intents import Invite
from games.door.moment import Moment
from games.door.problem import Problem
from games.language.trouble import is_a_complaint
from games.models import ListingKey, PersonalBlock, RemovalVote, Report, SeatRequest, TableAlert
from tests.api.program import program
from tests.cast import PROSE
from tests.mails import text_of
from tests.moderation.conftest import Moderator
from tests.site.test_limits import use_up
from tests.tables.strangers import Person, is_listed, keep_up, path_of, person
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts import limits, ownership
from zombiecinema.accounts.models import Player


@pytest.fixture(params=["by the host", "of the host"])
def apart(request, listed, sam):
    pair = listed.player(1), sam.player
    player, blocked = pair if request.param == "by the host" else reversed(pair)
    PersonalBlock.objects.create(player=player, blocked=blocked, name="Someone")
    return listed


def moderator():
    return Moderator(Player.objects.create(email="mod@example.com", is_moderator=True), "/admin/")


def test_no_door_seats_two_who_are_kept_apart_and_none_says_why(apart, sam):
    game = apart.game
    apart.now(1, "/list anyone")
    page = sam.open(path_of(apart))
    link = sam.open(f"/join/{game.join_token}/")
    answers = [
        sam.open("/tables/").text,
        page.text,
        page.post(path_of(apart), do="ask", line="Hi").text,
        link.text,
        link.post(f"/join/{game.join_token}/").text,
        apart.now(1, f"/invite {sam.player.email}"),
        apart.now(1, f"/invite {sam.player.email} for 2"),
    ]
    assert "No table is open" in answers[0]
    assert "Every seat is taken" in answers[4]
    assert "can't be invited just now" in " ".join(answers[6].split())
    assert not [answer for answer in answers if "block" in answer.lower()]
    assert not sam.sits_in(apart)
    with pytest.raises(Problem, match="can't be invited"):
        lobby.create_film(lobby.Plan("New", ["x@example.org", *apart.addresses, sam.player.email]))


@pytest.mark.parametrize("spent", [None, limits.FILMS, limits.INVITATIONS_SENT])
def test_an_invitation_is_refused_for_a_block_just_as_for_the_daily_limit(
    apart, sam, settings, spent
):
    settings.RATE_LIMITS = True
    address, host = sam.player.email, program(apart, 1)
    if spent:
        use_up(spent, apart.seat(1).player_id)

    def refusals():
        plans = (
            {"title": "New", "addresses": [address], "open_seats": 1, "starter": starter}
            for starter in (1, 6)
        )
        invited = submit(apart.seat(1), Moment(), [Invite(address)])
        return invited.code, invited.problem, [host.post("/films", plan).json() for plan in plans]

    for_a_block = refusals()
    PersonalBlock.objects.all().delete()
    use_up(limits.INVITATIONS_RECEIVED, sam.player.pk)
    assert refusals() == for_a_block


def test_an_invitation_to_a_second_address_is_no_way_round(apart, sam):
    apart.now(1, "/invite work@example.net")
    ownership.add_address(sam.player, "work@example.net")
    assert not sam.sits_in(apart)


def test_a_request_ends_when_someone_blocked_is_seated_first(listed, sam, tia):
    PersonalBlock.objects.create(player=tia.player, blocked=sam.player)
    sam.ask(listed)
    tia.ask(listed)
    person(listed, 1).reply("Tia asks", "yes")
    assert "has ended" in person(listed, 1).reply("Sam Stone asks", "yes")
    assert "there is none for you this time" in sam.read()


@pytest.mark.slow
def test_a_lifted_ban_does_not_give_a_seat_back_beside_a_blocked_player(listed, sam, tia):
    listed.now(1, "/list anyone")
    sam.ask(listed)
    tia.ask(listed)
    PersonalBlock.objects.create(player=tia.player, blocked=sam.player)
    blocking.block(sam.player)
    blocking.unblock(sam.player)
    assert not sam.sits_in(listed)


@pytest.mark.slow
def test_a_block_by_mail_shows_nowhere_and_keeps_the_pair_out_of_the_sequel(credits_roll):
    table = credits_roll
    before = table.game.last_event, len(table.mails(2))
    assert "You have blocked Bob" in table.now(3, "He scares me.\n/block Bob\n((Truly.))")
    assert (table.game.last_event, len(table.mails(2))) == before
    assert own_data(table.player(2))["blocked"] == []
    table.play_to_the_credits().now(1, "/sequel")
    players = {seat.player for seat in table.game.sequel.seated()}
    assert (table.player(3) in players, table.player(2) in players) == (True, False)
    assert "Bob is no longer blocked" in table.now(3, "/unblock bob")
    assert not PersonalBlock.objects.exists()


@pytest.mark.slow
def test_blocking_on_the_web_also_after_leaving_but_not_whoever_came_later(four):
    row = four.seat(2).pk
    page = visit(four, 4).open("people/").press("Block", do=f"block:{row}")
    assert "You both still sit in “Last Orders”" in page
    four.now(4, "/quit yes")
    assert "You have blocked Cleo" in four.reply(4, "/block Cleo")
    four.now(1, "/invite heir@example.com")
    heir = Person(Player.objects.get(email="heir@example.com"))
    heir.reply("", "/name Heir\n/ooc Hello")
    assert "Heir" not in four.reply(4, "/block 4")

    page = visit(four, 4).open("/films/blocks/")
    assert "Heir" not in page
    page.press("Block", row=heir.player.seats.get().pk)
    assert PersonalBlock.objects.count() == 2
    assert "You have blocked Ann" in page.press("Block", row=four.seat(1).pk)
    assert "no longer blocked" in page.press("Unblock", row=PersonalBlock.objects.first().pk)


def test_a_visitor_blocks_a_host_from_the_listing(listed, sam):
    sam.ask(listed)
    page = sam.open(path_of(listed)).press("Block its host")
    assert "You have blocked Ann" in page
    assert "Last Orders" not in page
    assert SeatRequest.objects.get().status == "lapsed"


def test_a_reported_listing_is_taken_down_until_a_moderator_allows_it(listed, sam):
    mod = moderator()
    sam.ask(listed)
    page = Visitor(None).open(f"{path_of(listed)}report/").press("Send the report", text="Spam")
    assert "They can take the listing down" in page
    listed.now(1, "/list 2\nNothing to see here.")
    assert "Beginners welcome." in mod.open("reports/")

    new_film = visit(listed, 1).open("/films/new/?listed=on")
    new_film.fields["listed"] = ["on"]
    new_film.press("Set up the film", title="Another")
    assert len(open_to(None)) == 2

    assert "Taken down: 1" in mod.do("reports", "take_down", Report.objects.get())
    assert not is_listed(listed)
    assert "there is none for you" in sam.read()
    assert "ask whoever runs this server" in person(listed, 1).read("A moderator")
    assert "A moderator has taken" in listed.now(1, "/list 2")
    assert "Find players" not in visit(listed, 1).open()
    assert "Ann: taken down" in mod.open("reports/")
    assert "you can list no film" in new_film.press("Set up the film", title="Again")
    assert not open_to(None)
    mod.do("tables", "allow", listed.game.listing)
    listed.now(1, "/list 2")
    assert is_listed(listed)


def test_a_report_counts_though_the_listing_closed_while_it_was_written(listed, sam):
    form = sam.open(path := f"{path_of(listed)}report/")
    listed.now(1, "/unlist")
    page = form.press("Send the report", text="Spam")
    assert ("with the moderators" in page, "Last Orders" in page) == (True, False)
    assert Report.objects.get().text == "Spam"
    assert sam.open(path).response.status_code == 404


def test_a_private_post_is_reported_unseen_and_read_as_it_was(four):
    mod, events = moderator(), four.game.last_event
    assert "Say what is wrong" in four.now(2, "/report 5")
    assert "There is no post 99" in four.now(2, "/report 99 Rude")
    assert "with the moderators" in four.now(2, "This is about my family.\n/report 5")
    assert "Report it to the moderators" in visit(four, 3).open("posts/5/")
    page = visit(four, 3).open("posts/5/report/").press("Send the report", text="Cruel")
    assert "The table is not told" in page
    assert four.game.last_event == events
    seen = "\n".join(map(text_of, four.mails(1)))
    assert [words for words in ("about my family", "Cruel") if words in seen] == []
    assert len(Person(Player.objects.get(is_moderator=True)).mails("reported")) == 1

    four.now(1, "/edit 5\nAll is calm.")
    listed = mod.open("reports/")
    assert "This is about my family." in listed
    assert "All is calm" not in listed
    assert PROSE in mod.do("reports", "read", Report.objects.first())
    assert "Read" in mod.open("log/")
    assert "Ann: standing, author blocked" in mod.do("reports", "block", Report.objects.first())


@pytest.mark.parametrize(
    "text",
    [
        "I want to report Ben's last post to the moderators, he scares me. Please don't tell him.",
        "Ben ist unmöglich, können wir ihn bitte rauswerfen?",
    ],
)
def test_a_complaint_in_plain_words_is_held_and_answered_with_the_commands(four, text):
    assert "reply /remove NAME" in " ".join(four.reply(3, text).split())
    assert [kind for _seat, kind, _text in four.posts] == ["frame"]
    assert four.seat(3).drafts.get().text == text


@pytest.mark.slow
def test_no_story_in_the_corpus_is_taken_for_a_complaint():
    rows = (
        (Path(__file__).parents[1] / "language/replies/varied/story.tsv")
        .read_text("utf-8")
        .splitlines()
    )
    stories = [row.split("\t")[2] for row in rows if row.endswith("\tstory")]
    assert len(stories) > 1000
    assert list(filter(is_a_complaint, stories)) == []


def test_someone_who_quits_ahead_of_a_block_cannot_write_to_the_table_by_editing(four):
    four.reply(1, "/quit yes")
    four.reply(1, "/edit 5\nA calm evening.")
    four.reply(2, "/block Ann")
    assert "no longer be reworded" in four.reply(1, "/edit 5\nI am watching you.")
    assert four.posts[0][2] == "A calm evening."


def test_all_of_it_is_in_the_download_and_goes_with_the_account(listed, sam):
    sam.open("/tables/").press("Mail me")
    keep_up()
    sam.ask(listed, "A line of mine")
    PersonalBlock.objects.create(player=sam.player, blocked=Person.called("Uma").player, name="Uma")
    data = json.loads(sam.client.get("/accounts/data/").content)
    assert data["seat_requests"][0]["line"] == "A line of mine"
    assert (data["blocked"][0]["name"], data["table_alert"]["language"]) == ("Uma", "en")
    assert own_data(listed.player(1))["listings"][0]["note"] == "Beginners welcome."

    erasure.delete_account(sam.player)
    erasure.delete_account(listed.player(1))
    for model in (SeatRequest, PersonalBlock, TableAlert, ListingKey, RemovalVote):
        assert not model.objects.exists()
    assert not is_listed(listed)
    assert listed.game.listing.note == ""


def test_a_deleted_address_goes_from_the_words_of_others_too(listed, sam, tia):
    listed.now(1, f"/list anyone\nAsk {sam.player.email} about us.")
    tia.ask(listed, f"{sam.player.email} sent me.")
    sam.ask(listed)
    erasure.delete_account(sam.player)
    assert listed.game.listing.note == "Ask … about us."
    assert SeatRequest.objects.get().line == "… sent me."


def test_an_address_that_joins_another_account_brings_its_request_and_alert(listed, sam):
    by_mail = Player.objects.at("work@example.net")
    table_alerts.start(by_mail, "en", "")
    keep_up()
    admitting.ask(listed.game.listing, by_mail, "A line of mine", "Sam")
    ownership.add_address(sam.player, by_mail.email)
    for model in (SeatRequest, TableAlert, ListingKey):
        assert model.objects.get().player == sam.player
