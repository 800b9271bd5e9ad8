"""Players say afterwards which of their words were story, and which were for the table."""

import pytest

from tests.language.test_plain_replies import held

STORY = "Bob drops the car key down the front of his apron."
DOUBTFUL = "Tuesday again, then."


def hold(scene, text):
    assert "story, or a word to the table" in scene.reply(2, text)


@pytest.mark.parametrize(
    "answer",
    [
        "both",
        "Oh, it was story! Well, apart from Tuesday obviously.",
        "the key bit is story, the rest was chat",
        "Beides, der letzte Satz war für den Tisch.",
    ],
)
def test_held_words_are_divided_as_their_author_says(scene, answer):
    hold(scene, f"{STORY} {DOUBTFUL}")
    receipt = scene.reply(2, answer)
    assert scene.posts[1:] == [(2, "story", STORY), (2, "ooc", DOUBTFUL)]
    assert (f"“{DOUBTFUL}” went to the table" in receipt, held(scene, 2)) == (True, [])


def test_held_words_become_a_challenge_when_they_were_neither(scene):
    hold(scene, "no way is she getting that door")
    scene.reply(2, "neither. challenge ruth")
    assert scene.posts[-1] == (2, "challenge", "no way is she getting that door")


@pytest.mark.parametrize(
    "request_",
    [
        "Oh no, that has ended up in the story! Can someone take that last sentence out?",
        "The line about the punt was only meant for the others.",
        "Könnt ihr den letzten Satz bitte rausnehmen?",
    ],
)
def test_a_sentence_is_taken_out_of_the_last_story_post(scene, request_):
    scene.reply(2, f"/story\n{STORY} A punt is a flat boat.")
    scene.reply(3, "Zoë bars the door and counts the shells.")
    assert "is now table talk" in scene.reply(2, request_)
    assert (scene.posts[1], scene.posts[-1]) == (
        (2, "story", STORY),
        (2, "ooc", "A punt is a flat boat."),
    )


def test_nothing_is_cut_when_it_is_not_plain_which_sentence(scene):
    story = f"{STORY} He smiles."
    scene.reply(2, f"/story\n{story}")
    assert "/edit" in scene.reply(2, "Could you take that sentence out?")
    assert scene.posts[1] == (2, "story", story)


@pytest.mark.parametrize(
    ("limit", "listed"),
    [
        ("Oh and please leave out children getting hurt, I can't cope with it.", True),
        ("Please leave out children since I lost mine.", False),
    ],
)
def test_our_phrase_for_a_limit_lists_it_beside_a_character_but_never_a_reason(
    invite, limit, listed
):
    table = invite()
    receipt = table.reply(2, f"Bob Marsh, 41, a night porter.\n\n{limit}")
    assert ("Shall we list it" in receipt, table.seat(2).character) == (not listed, "Bob Marsh")
    seen = str([[each.text for each in table.game.subjects.all()], table.export])
    assert ("children getting hurt" in seen, "cope" in seen, "lost mine" in seen) == (
        listed,
        False,
        False,
    )


def test_numbered_answers_need_no_lines_or_full_stops(credits_roll):
    credits_roll.reply(2, "1 no 2 yeah fine")
    assert (credits_roll.seat(2).agrees, (2, "credits") in credits_roll.waits) == (True, False)
