"""A personal limit and a sealed side stay secret, whatever is done with the words."""

import pytest

from games.language.plain.understand import understand
from tests.language.score import situation
from tests.language.test_plain_replies import SPA, held
from tests.views.visitor import visit

LIMIT = "Please nothing with drowning, my brother drowned."
CHANGE = "Hmm, Zoë might be better off with Bob in all this, come to think of it"


def sides(table):
    choice = table.state.conflict.choice(3)
    return choice.stance, choice.side


@pytest.mark.parametrize("answer", ["It was table talk", "/ooc"])
def test_a_limit_that_may_be_story_is_not_posted_as_table_talk(table, answer):
    table.reply(1, SPA)
    assert "we never post those" in table.reply(1, answer)
    assert (table.posts, held(table, 1)) == ([], [SPA])


@pytest.mark.parametrize("answer", ["It was table talk", "Post it", "/post"])
def test_a_limit_is_not_posted_by_mail(scene, answer):
    scene.reply(2, LIMIT)
    assert "we never post those" in scene.reply(2, answer)
    assert (len(scene.posts), held(scene, 2)) == (1, [LIMIT])


@pytest.mark.parametrize("button", ["It was table talk", "Send it now"])
@pytest.mark.parametrize("words", [SPA, LIMIT])
def test_a_limit_is_not_posted_by_a_button_however_often(table, words, button):
    table.reply(1, words)
    page = visit(table, 1).open().press(button).press(button)
    assert "we never post those" in page
    assert (table.posts, held(table, 1)) == ([], [words])


def test_a_late_story_is_posted_without_the_limit_beside_it(scene):
    story, old = "Bob drags the jukebox against the door.", scene.last(2)
    scene.win().reply(1, "Ruth takes the keys and runs for the truck.")
    scene.frame(2).reply(2, f"{story}\n\n{LIMIT}", to=old)
    scene.reply(2, "Post it")
    assert (scene.posts[-1], held(scene, 2)) == ((2, "story", story), [LIMIT])


@pytest.mark.parametrize(
    "words",
    [
        "Make sure drowning doesn't come up.",
        "Spiders don't come up, ok?",
        "Fine by me, as long as dentists don't come up",
        "Cancer doesn't come up in this film.",
        "Hauptsache, Spinnen kommen nicht vor.",
    ],
)
def test_what_is_not_to_come_up_is_a_limit(words):
    sense = understand(words, situation("play"))
    assert sense.limit
    assert (sense.talk, sense.story) == ("", "")


def test_a_lift_that_does_not_come_up_is_story():
    assert understand("The lift doesn't come up.", situation("play")).story


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        (CHANGE, "It was table talk"),
        (CHANGE, None),
        ("Zoë looks from Ruth to Bob and picks up the mop.", "Post it"),
    ],
)
def test_held_words_about_a_change_of_side_wait_for_the_answer(scene, words, answer):
    asked = scene.challenge().last(3)
    scene.reply(3, "Stay out")
    scene.reply(3, words, to=asked)
    if answer:
        scene.reply(3, answer)
    else:
        visit(scene, 3).open().press("It was table talk")
    assert len(scene.posts) == 2
    scene.reply(2, "I accept")
    assert words in str(scene.posts)


def test_talk_that_was_sealed_before_a_side_was_taken_is_still_posted(scene):
    scene.challenge().reply(3, CHANGE)
    scene.reply(3, "It was table talk")
    scene.reply(3, "Stay out")
    assert len(scene.posts) == 2
    scene.reply(2, "I accept")
    assert (3, "ooc", CHANGE) in scene.posts


def test_a_side_is_changed_in_secret_by_a_reply_to_its_receipt(scene):
    scene.challenge().reply(3, "I support Ruth")
    scene.reply(3, "Actually I support Bob")
    assert (sides(scene), len(scene.posts)) == (("support", "challenged"), 2)


def test_a_cheer_for_ones_own_side_changes_nothing_and_waits(scene):
    scene.challenge().reply(3, "Stand with Ruth")
    scene.reply(3, "Go Ruth!")
    assert (sides(scene), len(scene.posts)) == (("ally", "challenger"), 2)
    scene.reply(2, "I accept")
    assert (3, "ooc", "Go Ruth!") in scene.posts


def test_a_held_try_at_keeping_the_film_private_is_not_posted(credits_roll):
    before = credits_roll.posts
    assert "may anyone read" in credits_roll.reply(2, "Hmm, maybe it should stay private, not sure")
    credits_roll.reply(2, "Keep it private")
    assert (credits_roll.posts, credits_roll.seat(2).agrees) == (before, False)
