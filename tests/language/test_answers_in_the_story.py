"""Moves that are acted out, or wrapped in chatter. The replies are model-written."""

import pytest

from games.language.plain.sense import Doubt, Meaning
from games.language.plain.understand import understand
from tests.language.score import ADA, BO, situation


@pytest.mark.parametrize(
    "story",
    [
        '"Without breakfast?" Cyd rolls up her sleeves and goes to help Bo carry the tins.',
        "Cyd schuldet ihm ihr Leben, also hilft sie Bo. „Es war eine Wespe.“",
    ],
)
def test_a_character_who_helps_in_the_story_stands_with_that_rival(story):
    sense = understand(story, situation("side"))
    assert (sense.meaning, sense.who, sense.story) == (Meaning.ALLY, BO, story)


@pytest.mark.parametrize(
    "story",
    [
        "Cyd rolls up her sleeves but does not help Bo carry the tins.",
        "Cyd lights a cigarette and watches Ada help Bo carry the tins.",
        "Cyd rolls up her sleeves and pretends to help Bo carry the tins.",
    ],
)
def test_help_that_is_not_given_takes_no_side(story):
    assert understand(story, situation("side")).meaning is not Meaning.ALLY


def test_neither_answers_our_question_back_and_not_the_conflict():
    asking = situation("side", asking=Doubt.STORY_OR_TALK)
    sense = understand("Weder noch. Ich ergreife Partei für Ada.", asking)
    assert (sense.meaning, sense.who) == (Meaning.ALLY, ADA)


def test_a_grudging_nod_counts_if_the_story_acts_it_out():
    sense = understand("ugh fine. ada drags him out by the lanyard", situation("rescue"))
    assert (sense.meaning, sense.story) == (Meaning.SACRIFICE, "ada drags him out by the lanyard")
    sense = understand("ugh fine. ada shuts the hatch and runs", situation("rescue"))
    assert sense.meaning is not Meaning.SACRIFICE


def test_an_acted_answer_keeps_the_line_that_follows_it():
    story = "Bo gibt nicht nach. Elf Jahre hat er für diese Dosen gespart."
    sense = understand(story, situation("answer"))
    assert (sense.meaning, sense.story, sense.talk) == (Meaning.ACCEPT, story, "")


def test_a_wager_in_brackets_is_the_stakes_and_the_story_stays_whole():
    story = (
        '"Oh, my dear girl," Bo says softly. Then, because softness never got anyone home: '
        '"You are going into that stockroom, and I am going to lock the door."'
    )
    aside = "(That's a challenge to Ada, by the way. If Bo wins, Ada is quarantined.)"
    sense = understand(f"{story}\n\n{aside}", situation("play"))
    assert (sense.story, sense.stakes) == (story, "If Bo wins, Ada is quarantined.")


def test_a_remark_above_the_story_is_never_the_stakes():
    remark = "Ooh I get to be the zombies!"
    story = "The tunnel comes out in the soft play area. Ada rises slowly out of the ball pit."
    sense = understand(f"{remark}\n\n{story}\n\nBob, I challenge you!", situation("frame"))
    assert (sense.then, sense.talk) == (Meaning.CHALLENGE, remark)


def test_a_shy_wish_for_a_fight_is_not_left_to_the_table():
    story = "Bo has followed Ada down in his socks. He makes a grab for the keys."
    text = f"{story} I'd like to fight her for them if that's allowed??"
    sense = understand(text, situation("play"))
    assert Meaning.CHALLENGE in (sense.meaning, sense.move)
    assert (sense.who, "allowed" in sense.stakes) == (ADA, False)


def test_a_song_for_the_credits_is_their_last_word():
    song = '"Come On Eileen", slowed right down, playing over the credits.'
    sense = understand(f"Thought I'd sent that one! {song}", situation("credits"))
    assert (sense.meaning, sense.story) == (Meaning.WRITE, song)


def test_a_framer_can_count_their_own_character_in_as_her():
    story = "behind the barn 10 mins later. ada pulling the tarp off her car."
    sense = understand(f"{story} just her and bo in this one", situation("frame"))
    assert (sense.story, sense.present) == (story, (ADA, BO))


@pytest.mark.parametrize(
    "text",
    [
        "Das mit den elf Jahren gehörte übrigens zur Geschichte.",
        "The bit about the tins was part of the story",
    ],
)
def test_talk_is_called_story_by_what_it_was_about(text):
    assert understand(text, situation("play")).meaning is Meaning.WAS_STORY


def test_a_remark_in_one_sentence_with_a_sealed_side_is_posted_in_the_end(scene):
    words = "cant read german lol but zoë helps bob, his foot hurts"
    scene.challenge().reply(3, words)
    assert words not in str(scene.posts)
    scene.reply(2, "I accept")
    assert (3, "ooc", words) in scene.posts
