"""Asking for a sequel by mail: what carries over, who is invited, and who may return."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from games.actions import blocking, erasure
from games.door.subjects import own_subjects
from games.models import Game
from games.models.tables import PersonalBlock
from tests.cast import ADDRESSES
from tests.mails import buttons, owes, text_of
from tests.sequels.conftest import play_out, sequel_of, type_in
from tests.views.visitor import visit
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player


def players(table):
    return [seat.player and seat.player.name for seat in table.game.seated()]


def test_the_last_mails_button_sets_up_the_same_film_with_the_next_player_starting(finished):
    receipt = finished.reply(3, buttons(finished.last(3))["Play again"])
    assert "We are inviting Ada, Ben and Dov." in receipt
    sequel = sequel_of(finished)
    old, new = finished.game, sequel.game
    assert (new.title, new.setting, new.opening) == ("Last Orders 2", old.setting, "")
    assert (new.pace, new.captions, new.cards) == (timedelta(hours=12), old.captions, old.cards)
    assert (new.state.board, new.state.house_rules) == (old.state.board, old.state.house_rules)
    assert new.seed != old.seed
    assert (players(sequel), new.state.host) == (["Ada", "Ben", "Cleo", "Dov"], 3)
    assert [owes(sequel.last(seat)) for seat in range(1, 5)] == [{"cast"}] * 4
    assert "Cleo invites you to “Last Orders 2”, the sequel to “Last Orders”." in sequel.read(2)
    assert "you have the first turn" in sequel.read(2)
    assert sequel.cast().waits == {(2, "frame")}


@pytest.mark.slow
def test_the_third_film_is_numbered_on_and_starts_one_further(sequel):
    play_out(sequel.cast()).reply(1, "/fortsetzung")
    third = sequel_of(sequel)
    assert (third.game.title, third.state.marker) == ("Last Orders 3", 3)
    assert "Bring back" not in third.read(1)


@pytest.mark.parametrize(
    ("command", "title"),
    [('/sequel "Closing Time"', "Closing Time"), ("/sequel please!", "Last Orders 2")],
)
@pytest.mark.slow
def test_it_can_be_given_a_title(finished, command, title):
    finished.reply(1, command)
    assert sequel_of(finished).game.title == title


@pytest.mark.slow
def test_a_title_that_is_too_long_is_refused_and_the_longest_is_still_numbered(finished):
    assert "can have 120 characters" in finished.reply(1, f"/sequel {'x' * 121}")
    Game.objects.update(title="x" * 120)
    finished.reply(1, "/sequel")
    assert sequel_of(finished).game.title == "x" * 118 + " 2"


def test_subjects_carry_over_and_stay_their_authors(finished, sequel):
    assert "Leave out: spiders" in sequel.read(1)
    assert [len(own_subjects(sequel.seat(seat))) for seat in range(1, 5)] == [0, 0, 1, 0]
    assert sequel.game.subjects.get().mark != finished.game.subjects.get().mark
    sequel.reply(3, "/unavoid spiders")
    assert (sequel.game.subjects.count(), finished.game.subjects.count()) == (0, 1)


def test_nobody_is_shown_an_address_even_of_players_without_a_name(finished):
    Player.objects.update(name="")
    receipt = finished.reply(3, "/sequel")
    assert "the player of Bob" in receipt
    sequel = sequel_of(finished)
    sequel.reply(2, "/character Kit\nA courier.")
    sequel.reply(4, "Decline")
    seen = [receipt, sequel.reply(3, "/status"), json.dumps(sequel.export)]
    seen += [text_of(mail, part) for mail in sequel.mails(3) for part in ("plain", "html")]
    seen += [visit(sequel, 3).open(path).html for path in ("", "host/")]
    assert [n for n in (1, 2, 4) if any(f"player{n}" in text for text in seen)] == []


def test_two_people_asking_make_one_sequel(finished, sequel):
    assert "set up already, and you have a seat" in finished.reply(2, "/sequel")
    assert (Game.objects.count(), len(sequel.mails(1)), sequel.seat(2).joined) == (2, 1, True)
    assert sequel.game.url in finished.reply(4, "/status")


@pytest.mark.slow
def test_anyone_can_decline_and_change_their_mind_until_it_begins(finished, sequel):
    sequel.reply(2, "I'll sit this one out, thanks")
    sequel.reply(4, "Decline")
    sequel.reply(4, "Yes")
    assert [sequel.seat(seat).has_left for seat in (2, 4)] == [True, True]
    finished.reply(4, "Let's play again")
    assert sequel.cast(1, 3, 4).waits == {(2, "frame")}
    assert players(sequel) == ["Ada", "Cleo", "Dov"]
    assert "you have no seat in it" in finished.reply(2, "/sequel")


@pytest.mark.slow
def test_someone_whom_the_host_removed_does_not_get_back_in(finished, sequel):
    sequel.reply(3, "/remove 2")
    receipt = finished.reply(2, "/sequel")
    assert ("no seat in it" in receipt, "Last Orders 2" in receipt) == (True, False)


@pytest.mark.slow
def test_a_sequel_that_was_called_off_makes_way(finished, sequel):
    sequel.reply(3, "/cancel yes")
    assert "called off has no sequel" in sequel.reply(3, "/sequel")
    finished.reply(2, "/sequel")
    assert (sequel_of(finished).pk != sequel.pk, sequel_of(finished).state.host) == (True, 2)


@pytest.mark.slow
def test_only_a_finished_film_has_one(scene):
    assert "once this film is finished" in scene.reply(2, "/sequel")
    assert Game.objects.count() == 1


@pytest.mark.slow
def test_a_practice_film_has_none(finished):
    Game.objects.update(practice=True)
    with pytest.raises(AssertionError, match="for practice"):
        type_in(finished, 2, "/sequel")


@pytest.mark.slow
def test_someone_who_left_is_not_invited_and_cannot_ask(scene):
    scene.reply(2, "/quit yes")
    assert "no longer have a seat" in play_out(scene).reply(2, "/sequel")
    receipt = scene.reply(3, "/sequel")
    sequel = sequel_of(scene)
    assert f"It takes 1 more player. Pass on this link: {sequel.game.join_url}" in receipt
    seated = [seat.player for seat in sequel.game.seated()]
    assert (seated, sequel.state.marker) == ([scene.player(1), scene.player(3), None], 2)


@pytest.mark.parametrize("remove", [blocking.block, erasure.delete_account])
@pytest.mark.slow
def test_a_blocked_or_deleted_account_is_left_out(finished, remove):
    remove(finished.player(2))
    assert "We are inviting Ada and Dov." in finished.reply(3, "/sequel")
    assert players(sequel_of(finished)) == ["Ada", "Cleo", "Dov"]


@pytest.mark.slow
def test_someone_who_stopped_all_mail_gets_a_seat_and_no_mail(finished):
    Player.objects.filter(name="Ben").update(mail=Player.Mail.OFF)
    assert "kept for Ben, but they take no mail" in finished.reply(3, "/sequel")
    assert (len(players(sequel_of(finished))), sequel_of(finished).mails(2)) == (4, [])


@pytest.mark.parametrize(("blocker", "blocked", "out"), [(3, 1, 1), (1, 3, 1), (4, 2, 2)])
@pytest.mark.slow
def test_two_who_are_kept_apart_are_not_seated_together(finished, blocker, blocked, out):
    PersonalBlock.objects.create(player=finished.player(blocker), blocked=finished.player(blocked))
    assert "block" not in finished.reply(3, "/sequel")
    assert "no seat in it" in finished.reply(out, "/sequel")
    seated = [seat.player for seat in sequel_of(finished).game.seated()]
    assert seated == [finished.player(seat) for seat in range(1, 5) if seat != out]


@pytest.mark.parametrize(
    ("limit", "most", "said"),
    [
        ("FILMS", 0, "You can start 0 films a day."),
        ("INVITATIONS_SENT", 2, "You can send 2 invitations a day"),
        ("INVITATIONS_RECEIVED", 0, "Ada can't be invited just now"),
    ],
)
@pytest.mark.slow
def test_the_usual_limits_hold(finished, settings, monkeypatch, limit, most, said):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(limits, limit, replace(getattr(limits, limit), most=most))
    assert said in finished.reply(3, "/sequel")
    assert Game.objects.count() == 1


@pytest.mark.parametrize("words", ["I'll play Ruth again", "Bring back Ruth Okafor", "/survivor"])
@pytest.mark.slow
def test_a_survivor_returns(sequel, words):
    assert buttons(sequel.last(1))["Bring back Ruth Okafor"] == "/survivor"
    assert "Ruth Okafor" in sequel.reply(1, words)
    seat = sequel.seat(1)
    assert (seat.character, seat.sheet.text) == ("Ruth Okafor", "A regular at the diner.")


def test_words_below_the_command_add_to_the_description(sequel):
    sequel.reply(1, "/survivor\nShe sleeps in her boots now.")
    assert sequel.seat(1).sheet.text == "A regular at the diner.\n\nShe sleeps in her boots now."


@pytest.mark.slow
def test_the_dead_stay_dead_and_a_survivor_need_not_return(sequel):
    assert "Bring back" not in sequel.read(2)
    assert "Only a character who escaped" in sequel.reply(2, "/survivor")
    sequel.reply(1, "Kit Marsh. A bicycle courier, 23, who knows every back alley in town.")
    assert sequel.seat(1).character == "Kit Marsh"


@pytest.mark.slow
def test_a_description_by_someone_else_is_not_carried_over(finished):
    finished.game.posts.filter(pk=finished.seat(1).sheet_id).update(seat=finished.seat(2))
    finished.reply(1, "/sequel")
    sequel = sequel_of(finished)
    sequel.reply(1, "/survivor")
    assert sequel.seat(1).sheet.text == "Has survived the zombies once before."


@pytest.mark.slow
def test_a_newcomer_is_taught_the_game_and_told_nothing_of_the_first_film(finished, sequel):
    sequel.reply(3, f"/invite {ADDRESSES[4]}")
    assert ("FIVE LINES" in sequel.read(5), "sequel" in sequel.read(5)) == (True, False)
    assert finished.game.slug not in visit(sequel, 5).open("story/").html


def test_a_wish_in_plain_words_is_no_consent_to_publishing(finished):
    receipt = finished.reply(2, "That was great fun! Yes, let's play again.")
    assert "Who may read the film is unchanged." in receipt
    assert (sequel_of(finished).state.host, finished.seat(2).agrees) == (2, None)
    assert finished.posts[-1] == (2, "ooc", "That was great fun!")


@pytest.mark.slow
def test_one_reply_can_publish_and_ask_for_a_sequel(finished):
    finished.reply(2, "Publish it, and let's play again!")
    assert (sequel_of(finished).state.host, finished.seat(2).agrees) == (2, True)


@pytest.mark.slow
def test_a_vague_wish_starts_nothing_and_is_told_how(finished):
    receipt = finished.reply(2, "Yes, maybe we can play again some day.")
    assert "For one, reply “Play again”." in receipt
    assert (Game.objects.count(), finished.seat(2).agrees) == (1, None)
    finished.reply(2, "Play again")
    assert Game.objects.count() == 2


def test_it_all_works_in_german(finished):
    Player.objects.update(language="de")
    assert "Die Fortsetzung „Last Orders 2“ ist angelegt" in finished.reply(2, "Nochmal!")
    sequel = sequel_of(finished)
    assert buttons(sequel.last(1))["Ruth Okafor zurückholen"] == "/rückkehr"
    sequel.reply(1, "Ich spiele wieder Ruth.")
    assert sequel.seat(1).character == "Ruth Okafor"


@pytest.mark.parametrize(
    "words",
    [
        "Actually I do have time after all, can I still join?",
        "Ich hab doch Zeit, bin wieder dabei!",
        "Count me in",
        "/sequel",
    ],
)
@pytest.mark.slow
def test_the_answer_to_a_decline_offers_the_way_back(sequel, words):
    assert "“Count me in”" in sequel.reply(1, "Sorry all, count me out this round")
    assert "You no longer have a seat" in sequel.reply(1, "I really can't join, have fun")
    sequel.reply(1, words)
    assert (sequel.seat(1).has_left, owes(sequel.last(1))) == (False, {"cast"})
    assert "Bring back Ruth Okafor" in sequel.read(1)


@pytest.mark.slow
def test_there_is_no_way_back_once_removed_or_begun(sequel):
    sequel.reply(1, "/quit yes")
    sequel.reply(3, "/remove 2")
    assert "You no longer have a seat" in sequel.reply(2, "Count me in")
    sequel.reply(3, f"/invite {ADDRESSES[1]}")
    sequel.cast(2, 3, 4)
    assert "The film has already begun." in sequel.reply(1, "Count me in")


@pytest.mark.slow
def test_a_wish_for_a_dead_character_is_answered_and_casts_nobody(sequel):
    dead = "Father Dunne did not survive the last film"
    assert dead in sequel.read(4)
    assert dead in sequel.reply(4, "I'll be Father Dunne again")
    assert (sequel.seat(4).sheet, owes(sequel.last(4))) == (None, {"cast"})


@pytest.mark.slow
def test_the_receipt_points_to_the_invitation_and_asks_nothing_else(finished):
    receipt = finished.reply(3, "Yes please, let's play again!")
    assert receipt.startswith("No move needed: look out for the sequel's invitation.")
    assert ("reply to its invitation" in receipt, "May anyone read" in receipt) == (True, False)
    assert "hosts the film from now on" not in sequel_of(finished).read(1)
    finished.reply(3, "Yes")
    assert finished.seat(3).agrees is None
    finished.reply(3, "You can publish it.")
    assert finished.seat(3).agrees is True


@pytest.mark.slow
def test_the_host_is_not_told_to_correct_the_address_of_someone_who_stopped_mail(finished):
    Player.objects.filter(name="Ben").update(mail=Player.Mail.OFF)
    finished.reply(3, "/sequel")
    letter = sequel_of(finished).read(3)
    assert ("Ben takes no mail" in letter, "correct the address" in letter) == (True, False)
