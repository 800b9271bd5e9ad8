"""Tells the small talk of mail from fiction."""

import re

from games import lexicon
from games.lexicon.text import fold
from games.lexicon.verbs import Trait, Verb, find_verb, has

CHATTER_WORDS = 20
# Scripts without spaces have few "words", so length counts too.
CHATTER_CHARACTERS = 200
COURTESY_WORDS = 5


def is_short(text: str) -> bool:
    return len(text) < CHATTER_CHARACTERS and len(text.split()) < CHATTER_WORDS


def is_courtesy(text: str) -> bool:
    """Whether it is only a greeting, apology or sign-off, and not in quotation marks."""
    words = re.findall(r"\w+", fold(text[:CHATTER_CHARACTERS]))
    polite = bool(words) and not lexicon.words("courtesy").isdisjoint((words[0], words[-1]))
    return polite and len(words) <= COURTESY_WORDS and text[0].isalpha()


def is_salutation(text: str) -> bool:
    """Whether it only opens a letter: "Dear all,". Like a sign-off, that is not posted."""
    return bool(re.fullmatch(rf"{lexicon.either('salutation')}(?: [\w.]+){{0,3}},", text, re.I))


def stray_command(text: str) -> str | None:
    """Returns the command that a short text seems to mean without starting a line with it."""
    if not is_short(text):
        return None
    for word in re.findall(r"(?<=\s)/([^\W\d]+)(?![\w/])", text):
        if find_verb(word):
            return str(word)
    first, *rest = text.partition("\n")[0].split() or [""]
    return first.lower() if has(find_verb(first), Trait.TARGETED) and 0 < len(rest) <= 3 else None


def first_word(text: str) -> Verb | None:
    """Returns the verb that the text's first word spells, as in "Yes, that was me"."""
    word = re.match(r"[\s/*_]*([^\W\d]{1,20})\b", text)
    return find_verb(word[1]) if word else None
