import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.language.parse import Part, parse
from games.lexicon.verbs import SPELLINGS, VERBS, Verb


@pytest.mark.parametrize(
    "typed",
    [
        "/backdown",
        "   /backdown",
        "\xa0/backdown\xa0",
        "\u200b/Backdown.",
        "/BACKDOWN!",
        "**/backdown**",
        "*/backdown*.",
        "`/backdown`",
        "/back down",
        "/Back\xa0Down.",
        "/back-down",
        "/ backdown",
        "/nachgeben",
        "\ufeff/backdown\r\n",
    ],
)
def test_a_command_is_known_however_it_is_typed(typed):
    assert parse(typed) == [Part(Verb.BACKDOWN)]


@pytest.mark.parametrize(
    "word", ["unterstützen", "unterstuetzen", "Unterstutzen", "unterstu\u0308tzen"]
)
def test_an_umlaut_may_be_spelled_any_way(word):
    assert parse(f"/{word} Bob") == [Part(Verb.SUPPORT, "Bob")]


def test_no_two_commands_fold_to_the_same_word():
    assert len(VERBS) == len(SPELLINGS)


def test_the_text_under_a_command_belongs_to_it():
    assert parse("Hi all\n/frame Dusk\n\nOne.\n\nTwo.\n/with Bob") == [
        Part(None, text="Hi all"),
        Part(Verb.FRAME, "Dusk", "One.\n\nTwo."),
        Part(Verb.WITH, "Bob"),
    ]


def test_two_commands_may_share_a_line():
    assert parse("/enter /ally Ruth") == [Part(Verb.ENTER), Part(Verb.ALLY, "Ruth")]


def test_table_talk_about_a_command_is_not_that_command():
    assert parse("/ooc should I /accept this?") == [Part(Verb.OOC, "should I /accept this?")]


@pytest.mark.parametrize(
    "prose",
    [
        "> /accept",
        "It is an either/or thing.",
        "/usr/bin/zombies is running",
        "/slowly/ she turns",
        "/ and then nothing",
        "/ pass the salt, she says",
        "/// static ///",
        "/12 left",
    ],
)
def test_prose_with_slashes_and_brackets_stays_prose(prose):
    assert parse(prose) == [Part(None, text=prose)]


def test_a_backslash_starts_a_line_with_a_plain_slash():
    assert parse("The sign says\n\\/accept your fate") == [
        Part(None, text="The sign says\n/accept your fate")
    ]


@pytest.mark.parametrize(
    "aside", ["OOC: back at six", "ooc: back at six", "((back at six))", "**OOC:** back at six"]
)
def test_an_aside_is_table_talk_and_the_story_stays_whole(aside):
    assert parse(f"She runs.\n\n{aside}\n\nShe falls.") == [
        Part(None, text="She runs.\n\nShe falls."),
        Part(Verb.OOC, text="back at six"),
    ]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["/accept", "/ooc", "/frame", "\n", "\n\n", " ", "((", "))", "OOC:", "*", "\\/", "/"]
        )
    )
)
def test_parsing_never_loses_a_word(pieces):
    words = [f"w{n}x" for n in range(len(pieces))]
    parts = parse("".join(f"{piece} {word} " for piece, word in zip(pieces, words, strict=True)))
    kept = " ".join(part.prose for part in parts)
    assert [word for word in words if word not in kept] == []
