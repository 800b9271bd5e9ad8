"""The reply to "Shall we list it?" settles that question, and is as private as the limit."""

import pytest

from tests.language.test_plain_replies import held
from tests.language.test_secrets import LIMIT


@pytest.fixture
def asked(scene):
    scene.reply(2, LIMIT)
    return scene


def listed(table):
    return list(table.game.subjects.values_list("text", "off_screen"))


@pytest.mark.parametrize(
    "answer",
    [
        "Ja, bitte weglassen",
        "Bitte komplett weglassen",
        "Please leave that out altogether",
        "Yes please avoid it completely, it's too close to home",
        "Yes, please leave out drowning",
        "Yes please. My brother was only nine.",
    ],
)
def test_our_own_choice_in_their_words_is_no_new_limit(asked, answer):
    assert "to leave out: drowning" in asked.reply(2, answer)
    assert (listed(asked), len(asked.posts)) == ([("drowning", False)], 1)


@pytest.mark.parametrize(
    "answer",
    [
        "Off screen is fine",
        "Oh yes please, just keep it off screen, that's fine. It can happen, I just don't "
        "want to see it!",
        "Es darf vorkommen, aber bitte nur abseits der Kamera",
        "Bitte nur andeuten",
    ],
)
def test_off_screen_is_not_taken_for_leaving_out(asked, answer):
    assert "to keep off screen: drowning" in asked.reply(2, answer)
    assert (listed(asked), len(asked.posts)) == ([("drowning", True)], 1)


@pytest.mark.parametrize(
    "answer",
    [
        "no",
        "Don't leave it out just for me",
        "No need to list it, it was years ago and I'm mostly fine",
        "I'd rather nobody knew. It was my brother.",
        "Muss nicht auf die Liste, danke",
    ],
)
def test_a_no_lists_nothing_and_posts_nothing(asked, answer):
    assert "stays off the list" in asked.reply(2, answer)
    assert (listed(asked), len(asked.posts)) == ([], 1)


@pytest.mark.parametrize(
    "words",
    [
        "Will they know it's me?",
        "What would the others see? It was my little brother and they don't know.",
        "It happened when I was nine and I never got over it.",
        "I jumped off the pier after him and the water pulled me under the boat.",
    ],
)
def test_any_other_words_stay_private_and_the_question_stays_open(asked, words):
    receipt = asked.reply(2, words)
    assert "“drowning”" in receipt
    assert "Nobody else has seen this reply" in receipt
    assert (listed(asked), len(asked.posts)) == ([], 1)
    asked.reply(2, "Yes")
    assert (listed(asked), len(asked.posts)) == ([("drowning", False)], 1)


def test_what_is_not_posted_is_kept(asked):
    words = "What would the others see? It was my little brother and they don't know."
    asked.reply(2, words)
    assert words in held(asked, 2)


@pytest.mark.parametrize(
    ("answer", "subjects"),
    [
        ("No, I meant children drowning, adults are fine", ["children drowning"]),
        ("Nein, nicht so. Ich meinte: keine toten Kinder im Film.", ["toten Kinder"]),
        ("Yes, and spiders too please", ["drowning", "spiders"]),
        ("Yes. And please nothing with spiders either.", ["drowning", "spiders"]),
    ],
)
def test_a_subject_can_be_corrected_or_added(asked, answer, subjects):
    assert f"“{subjects[-1]}”" in asked.reply(2, answer)
    asked.reply(2, "Yes")
    assert ([text for text, _off in listed(asked)], len(asked.posts)) == (subjects, 1)


def test_the_language_can_be_chosen_in_the_same_breath(asked):
    asked.reply(2, "Ja, bitte ganz weglassen. Und gerne auf Deutsch, danke!")
    assert (listed(asked), asked.player(2).language) == ([("drowning", False)], "de")


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("Sorry, busy today, will write tonight!", "ooc"),
        ("Bob drags the jukebox against the door.", "story"),
    ],
)
def test_the_film_goes_on_beside_the_question(asked, words, kind):
    asked.reply(2, words)
    assert asked.posts[1:] == [(2, kind, words)]


@pytest.mark.parametrize(("word", "shown"), [("help", "/challenge"), ("Recap", "Ruth Okafor")])
def test_help_and_a_recap_can_still_be_asked_for(asked, word, shown):
    receipt = asked.reply(2, word)
    assert shown in receipt
    assert "Nobody else has seen this reply" not in receipt


def test_story_that_waited_is_posted_however_long_the_answer_takes(invite):
    table = invite()
    table.reply(
        1,
        "Hi all!! So sorry, only just seen this, year end is mad here. Count me in!\n\n"
        "I'll be Tasha Reid, 27, works the coffee counter, nine days out of prison and really "
        "can't afford trouble. A customer scratched her arm and she's keeping her sleeve down.\n\n"
        "Also could we please leave out anything with dogs getting hurt? Can't cope with that.",
    )
    table.reply(1, "What would the others see? We lost ours last spring and they don't know.")
    table.reply(1, "Yes please")
    assert (table.seat(1).character, len(listed(table))) == ("Tasha Reid", 1)
    assert "spring" not in str(table.export)


def test_listing_a_subject_the_other_way_changes_only_ones_own(scene):
    scene.reply(2, "/avoid kids")
    scene.reply(2, "/offscreen kids")
    assert listed(scene) == [("kids", True)]
    scene.reply(3, "/avoid kids")
    scene.reply(2, "/offscreen kids")
    assert listed(scene) == [("kids", False), ("kids", True)]
