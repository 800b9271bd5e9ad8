"""Answers that are nearly in our words. The replies are model-written."""

from dataclasses import replace

import pytest

from games.door.names import Name, Names
from games.language.plain.piecemeal import by_clause
from games.language.plain.sense import Doubt, Meaning
from games.language.plain.understand import take_apart, understand
from tests.language.score import ADA, BO, CYD, NAMES, situation

SCENE = "The forklift dies among the kitchens, a little before midnight."


@pytest.mark.parametrize("question", ["play", "narrate", "side"])
@pytest.mark.parametrize("answer", ["story obv", "Das ist alles Geschichte."])
def test_held_words_are_story_whatever_else_is_asked(question, answer):
    asking = situation(question, asking=Doubt.STORY_OR_TALK)
    assert understand(answer, asking).meaning is Meaning.POST_HELD
    assert understand("not story obv", asking).meaning is not Meaning.POST_HELD


def test_a_yes_may_repeat_the_question():
    answer = "Yes, they still fit. I wrote them knowing she'd gone."
    assert understand(answer, situation("frame", asking=Doubt.CONFIRM)).meaning is Meaning.YES


@pytest.mark.parametrize(
    ("text", "meaning", "who"),
    [
        ("Cyd's upstairs, but I'm cheering for poor Ada from the stalls.", Meaning.SUPPORT, ADA),
        ("I meant the zombies. I'm rooting for them.", Meaning.SUPPORT, BO),
        ("Oh Cyd's definitely backing Ada up, you can't go grabbing things!", Meaning.ALLY, ADA),
    ],
)
def test_a_side_finds_its_rival(text, meaning, who):
    sense = understand(text, situation("side", zombies_side=BO))
    assert (sense.meaning, sense.who) == (meaning, who)


def test_a_long_name_may_have_a_wrong_letter():
    names = Names([Name(ADA, "red", "Marguerite Vane", "Alice"), *NAMES.all[1:]])
    sense = understand("root for margerite", replace(situation("side"), names=names))
    assert (sense.meaning, sense.who) == (Meaning.SUPPORT, ADA)


@pytest.mark.parametrize(
    ("call", "stakes"),
    [
        ("I'd like to challenge Ada on this one, if I win she goes.", "if I win she goes."),
        ("Ich fordere die Zombies noch einmal heraus, er will zum Zaun.", "er will zum Zaun."),
        ("Ich nehme es mit den Zombies auf: Er will über die Brücke.", "Er will über die Brücke."),
    ],
)
def test_the_stakes_leave_the_call_behind(call, stakes):
    sense = understand(f"Bo grabs the rifle.\n\n{call}", situation("play", zombies_side=ADA))
    assert (sense.meaning, sense.who, sense.stakes) == (Meaning.CHALLENGE, ADA, stakes)


def test_a_challenge_stands_although_its_reason_ends_in_a_question_mark():
    text = f"{SCENE}\n\nAnd I challenge Bo for the van, because I think I'm toast otherwise?"
    sense = understand(text, situation("frame"))
    assert (sense.story, sense.then, sense.who) == (SCENE, Meaning.CHALLENGE, BO)
    question = "Can I challenge Ada, because I think I'm toast otherwise?"
    assert understand(question, situation("play")).meaning is not Meaning.CHALLENGE


@pytest.mark.parametrize(
    "text", ["Wie gesagt: Bo retten, Cyd nicht retten.", "Bo rette ich. Cyd leider nicht."]
)
def test_two_rescues_are_answered_in_a_row(text):
    found = by_clause(take_apart(text, situation("rescue", doomed=(BO, CYD))))
    assert [(x.meaning, x.who) for x in found.rescues] == [
        (Meaning.SACRIFICE, BO),
        (Meaning.PASS, CYD),
    ]


@pytest.mark.parametrize(
    "line",
    [
        'Let\'s call this one "Kitchen 14".',
        "Title: Kitchen 14",
        "Nennen wir die Szene „Kitchen 14“.",
    ],
)
def test_a_scene_takes_its_title_in_plain_words(table, line):
    table.reply(1, f"{line}\n\n{SCENE}")
    assert table.posts == [(1, "frame", SCENE)]
    assert table.game.posts.get(kind="frame").title == "Kitchen 14"


def test_a_change_of_language_is_confirmed_in_it_and_not_told_to_the_table(scene):
    scene.reply(2, "Deutsch bitte, danke!")
    assert (scene.player(2).language, len(scene.posts)) == ("de", 1)
    receipt = scene.reply(3, "Zoë drags the jukebox to the door.\n\nBitte die Mails auf Deutsch!")
    assert "Beitrag" in receipt
    assert "as post" not in receipt
