"""A word of a reply, and the symbols that patterns know it by."""

import re
from functools import lru_cache
from typing import NamedTuple

from games.lexicon.text import fold

NAME_MARK = "@"
# Any name; the sender's character; anybody else; a character; a player; a possessive ("Bo's").
NAME, ME, OTHER, CHARACTER, PLAYER, WHOSE = "@", "@me", "@other", "@character", "@player", "@s"
NUMBER = "#"
EMOJI = "%"
PICTURE = "[\u2600-\u27bf\u2b50\U0001f000-\U0001f3fa\U0001f400-\U0001faff]"
SMILEY = r"(?<![\w:])[:;]-?[)(DPp/](?![\w/])|\^\^|<3"
WORD = re.compile(rf"[^\W_][\w\u0300-\u036f]*(?:['’‘ʼ´`][^\W\d_]+)*|{PICTURE}|{SMILEY}|\+1\b")


class Word(NamedTuple):
    start: int
    end: int
    # Its spelling comes first; then what else it may be, such as a name or a slip for a word.
    symbols: tuple[str, ...]
    # The seat that it names; 0 if it could name several.
    seat: int | None = None


def spelling(typed: str) -> str:
    """Returns a word without case, accents and apostrophes, so that "Don’t" is "dont"."""
    return fold(typed).replace("'", "") or typed


def in_language(spelled: str, language: str) -> str:
    """Returns the symbol of a word such as "die" or "im", as that language means it."""
    return f"{spelled}:{language}"


@lru_cache(2000)
def symbols_of(typed: str) -> tuple[str, ...]:
    """Returns the spelling of a word, and its kind if it is a number or an emoji."""
    if typed[0].isdigit():
        return spelling(typed), NUMBER
    return (spelling(typed),) if typed[0].isalnum() else (spelling(typed), EMOJI)
