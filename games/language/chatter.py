"""Tells the small talk of mail from fiction."""

import re

from games.language.words import Verb, find_verb, fold

CHATTER_WORDS = 20
# Scripts without spaces have few "words", so length counts too.
CHATTER_CHARACTERS = 200
COURTESY_WORDS = 5
COURTESIES = {
    *("hi", "hello", "sorry", "thanks", "thx", "cheers", "please"),
    *("hallo", "moin", "liebe", "danke", "bitte", "entschuldigung", "lg", "vg", "gruss", "grusse"),
}
# Without their slash these would give away a sealed side, or be played as a line of story.
TARGETED = (Verb.ALLY, Verb.SUPPORT, Verb.CHALLENGE, Verb.SACRIFICE)


def is_short(text: str) -> bool:
    return len(text) < CHATTER_CHARACTERS and len(text.split()) < CHATTER_WORDS


def is_courtesy(text: str) -> bool:
    """A greeting, apology or sign-off, such as "Thanks, Bob"; not if it is in quotation marks."""
    words = re.findall(r"\w+", fold(text[:CHATTER_CHARACTERS]))
    polite = bool(words) and not COURTESIES.isdisjoint((words[0], words[-1]))
    return polite and len(words) <= COURTESY_WORDS and text[0].isalpha()


def stray_command(text: str) -> str | None:
    """The command that a short text seems to mean, though it does not start a line with it."""
    if not is_short(text):
        return None
    for word in re.findall(r"(?<=\s)/([^\W\d]+)(?![\w/])", text):
        if find_verb(word):
            return str(word)
    first, *rest = text.partition("\n")[0].split() or [""]
    return first.lower() if find_verb(first) in TARGETED and 0 < len(rest) <= 3 else None


def first_word(text: str) -> Verb | None:
    """For a question that wants a yes or a no, as in "Yes, that was me"."""
    word = re.match(r"[\s/*_]*([^\W\d]{1,20})\b", text)
    return find_verb(word[1]) if word else None
