"""A character may be called by their title, and an answer may have a few words before it."""

import pytest

from games.door.names import Name, Names
from games.language.plain.sense import Meaning
from games.language.plain.understand import understand
from tests.language.score import ADA, BO, CYD, situation

M = Meaning


def cast(*characters):
    seats = zip((ADA, BO, CYD), ("red", "blue", "green"), characters, strict=True)
    return Names(Name(*seat, f"Player {seat[0]}") for seat in seats)


TITLED = cast("Major Hart", "Bo", "Sister Agnes")


@pytest.mark.parametrize(
    ("question", "words", "meaning", "who"),
    [
        ("side", "I stand with the Major.", M.ALLY, ADA),
        ("side", "rooting for the major", M.SUPPORT, ADA),
        ("side", "The Sister helps the Major with the door.", M.ALLY, ADA),
        ("side", "I stand with the Major Hart", M.ALLY, ADA),
        ("play", "I challenge the Sister for the keys", M.CHALLENGE, CYD),
        ("play", "i challenge the major for the keys", M.CHALLENGE, ADA),
        ("play", "nothing major from me", M.DONE, None),
        ("play", "the major problem is I'm at work", M.TALK, None),
        ("play", "Sorry, my sister is visiting, will write tomorrow", M.TALK, None),
        ("side", "I'm at my sister's, I stand with Bo", M.ALLY, BO),
    ],
)
def test_a_title_names_its_character(question, words, meaning, who):
    sense = understand(words, situation(question, names=TITLED))
    assert (sense.meaning, sense.who) == (meaning, who)


def test_a_title_that_two_have_names_nobody():
    names = cast("Major Hart", "Major Lowe", "Cyd")
    assert understand("I stand with the Major.", situation("side", names=names)).meaning is M.UNSURE


@pytest.mark.parametrize(
    ("framing", "present"),
    [
        ("Water sloshes over the car deck. In this scene it's just Bo and Cyd.", (BO, CYD)),
        ("Wasser schwappt über das Autodeck. In der Szene sind nur Bo und Cyd.", (BO, CYD)),
        ("Something moves on the car deck. It's just Bo.", ()),
    ],
)
def test_who_is_in_the_scene_may_follow_a_lead_in(framing, present):
    assert understand(framing, situation("frame")).present == present


def test_numbered_answers_may_say_re():
    sense = understand("Zu 1: Nichts mehr von mir.\nZu 2: Ja.", situation("credits"))
    assert (sense.meaning, sense.then) == (M.PASS, M.PUBLIC_YES)


def test_numbered_story_keeps_its_words():
    story = "Day 1: Smoke rises over the harbour.\nDay 2: The gulls are back."
    assert understand(story, situation("credits")).story == story
