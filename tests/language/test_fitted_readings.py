"""What the fitted models must find, and where they must leave it to a question back."""

import pytest

from games.language.plain.sense import Meaning
from games.language.plain.understand import understand
from tests.language.score import ADA, BO, CYD, RIGHT, judge, situation

M = Meaning


def read(question, text):
    return understand(text, situation(question))


@pytest.mark.parametrize(
    ("story", "call", "stakes", "who"),
    [
        (
            "Bo shoulders the pump.",
            "I'd like to roll against Ada for the van.",
            "for the van.",
            ADA,
        ),
        ("Bo grabs the axe.", "Dice, Carol! If I win, we go below.", "If I win, we go below.", CYD),
        ("The depot is dark. Bo turns on Ada.", "Let's see what the dice say, Alice.", "", ADA),
        (
            "Bo zieht den Degen.",
            "Das würfeln wir aus, Ada! Es geht ums Boot.",
            "Es geht ums Boot.",
            ADA,
        ),
    ],
)
def test_a_challenge_in_other_words_keeps_its_story_and_its_stakes_apart(story, call, stakes, who):
    sense = read("play", f"{story} {call}")
    assert (sense.meaning, sense.who, sense.story, sense.stakes) == (
        M.CHALLENGE,
        who,
        story,
        stakes,
    )


@pytest.mark.parametrize(
    ("story", "remark"),
    [
        ("Bo slaps Ada, then bursts into tears.", "(Not a challenge, he's just having a day.)"),
        ("The dog barks in challenge. Bo lowers his eyes and backs into Cyd.", ""),
        ("Bo humpelt zum Waschhaus.", "Hätte ich vorhin bloß nicht gegen Ada gewürfelt."),
        ("Bo puts on the mascot's suit.", "This is genuinely my plan in real life."),
    ],
)
def test_story_that_only_comes_near_a_challenge_or_a_limit_is_posted(story, remark):
    sense = read("play", f"{story} {remark}".strip())
    assert (sense.meaning, sense.story, sense.then, sense.limit) == (M.WRITE, story, None, "")


@pytest.mark.parametrize(
    ("question", "story", "move", "meaning"),
    [
        ("close", "the limo pulls away, cans rattling", " end scene", M.CLOSE),
        ("play", "bo checks the lifeboats", ", done", M.DONE),
        ("play", "bo grabs the flare gun", " challenge ada", M.CHALLENGE),
        ("side", "cyd wanders off to the gift shop", ", not my fight", M.PASS),
    ],
)
def test_a_move_that_runs_on_from_the_story_is_cut_off_it(question, story, move, meaning):
    sense = read(question, story + move)
    assert (sense.story, sense.then or sense.meaning) == (story, meaning)


@pytest.mark.parametrize(
    ("text", "who"),
    [
        ('Cyd takes the other handle. "On three, Bo."\nI help him.', BO),
        ("Cyd nickt Ada zu.\n\nTut mir leid, Bob, ich verbünde mich mit ihr.", ADA),
    ],
)
def test_a_pronoun_in_a_side_stands_for_the_character_before_it(text, who):
    sense = read("side", text)
    assert (sense.meaning, sense.who) == (M.ALLY, who)


@pytest.mark.parametrize(
    "text",
    [
        "Cyd snaps one cuff on Bo's wrist and the other on the radiator.",
        'Cyd rams the trolley into Bo\'s shins. "Run, Ada!"',
        "Cyd slides the wrench across the deck to Ada. Nothing personal, Bob.",
        "Against Bo. Cyd slashes his tyres.",
        "As a member of the audience, I want Bo to lose.",
    ],
)
def test_a_rival_is_not_backed_just_for_being_named(text):
    assert read("side", text).who != BO


def test_to_keep_out_while_hoping_for_a_rival_is_no_pass():
    assert read("side", "I hope Ada carries it. Cyd won't interfere.").meaning is not M.PASS


@pytest.mark.parametrize(
    ("question", "text", "denied"),
    [
        ("publishing", "Teilen möchte ich die Geschichte nicht.", M.PUBLIC_YES),
        ("answer", "Diesmal kneife ich nicht, Alice.", M.BACK_DOWN),
    ],
)
def test_a_last_nicht_reaches_back_across_the_subject(question, text, denied):
    assert read(question, text).meaning is not denied


@pytest.mark.parametrize(
    "text",
    [
        "If I challenge Ada and lose, does Bo die straight away?",
        "does a challenge end the scene automaticaly",
        "Kann man eine Herausforderung auch wieder zurückziehen?",
        "Die Szene bleibt noch offen, macht ruhig weiter.",
    ],
)
def test_talk_of_challenges_and_closing_is_neither(text):
    assert read("close", text).meaning in (M.TALK, M.UNSURE)


@pytest.mark.parametrize(
    ("question", "marked", "meaning"),
    [
        (
            "exit",
            "Oh, there's more! Very well.\n\n⟦At dusk Bo locks every door.\n\nThe End.⟧",
            "story",
        ),
        ("exit", "Schöne Freunde seid ihr!\n\n⟦Bo steht noch einmal auf und salutiert.⟧", "story"),
        ("play", 'bo gets in the car. "im not staying"', "story"),
        ("play", "⟦Bo faltet die Hände.⟧ Mehr mache ich in dieser Szene nicht.", "done"),
        ("side", "Da halte ich mich raus, Cyd liegt ja im Bett.", "pass"),
        ("side", "not fussed, stayin out", "pass"),
        ("side", "stand with adaaa", "ally:Ada"),
        ("side", "Ja, Cyd hilft richtig mit. Partei für Bo.", "ally:Bo"),
        (
            "side",
            '⟦Cyd steps between them and takes Ada\'s side. "Not one more drop, Bo."⟧',
            "ally:Ada",
        ),
    ],
)
def test_a_reply_is_right_at_once(question, marked, meaning):
    assert judge(question, marked, meaning)[0] == RIGHT


def test_stakes_begin_at_their_if():
    sense = read("play", "I'd like to challenge Ada on that, if I win she tells me where he went.")
    assert sense.stakes == "if I win she tells me where he went."


def test_dismay_at_a_roll_declines_no_rescue():
    assert read("rescue", "oh nooo bob, that roll was brutal").meaning is not M.PASS
