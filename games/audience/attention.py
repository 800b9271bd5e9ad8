"""Whose character a post names or speaks to, so that their player can hear of it at once."""

import re
import unicodedata

from games import lexicon
from games.door.names import Names
from games.lexicon.text import fold
from games.rules.state import State

WORD = re.compile(r"[^\W\d_]+")
SPEECH = re.compile(r"[\"“„«»]|(?:^|\s)['‘‚]\w|^[—–] ?\w", re.M)
# Parts of a name that say nothing of who is meant.
TITLES = {"mr", "mrs", "ms", "miss", "dr", "prof", "sir", "old", "herr", "frau"}
PARTICLES = {"von", "van", "de", "la", "le", "of", "zu", "al", "el"}


def addressed(names: Names, state: State, author: int, text: str) -> set[int]:
    """The other characters that the text names or, with only two in the scene, speaks to."""
    found = _named(names, text)
    present = state.scene.present if state.scene else frozenset()
    if len(present) == 2 and author in present and SPEECH.search(text):
        found |= present
    return (found & state.on_board) - {author}


def _named(names: Names, text: str) -> set[int]:
    words = _words(text)
    # "Will" is a name and "will" is not, except from someone who types no capitals.
    if any(word[0].isupper() for word in words[1:]):
        words = [word for word in words if not word[0].islower()]
    said = {fold(word) for word in words}
    # The German possessive has no apostrophe.
    said |= {word.removesuffix("s") for word in said}
    parts = {name.seat: _telling_parts(name.character) for name in names.all}
    found = set()
    for seat, own in parts.items():
        shared = set().union(*(theirs for other, theirs in parts.items() if other != seat))
        if said & ((own - shared) or own):
            found.add(seat)
    # Scripts without spaces or capitals.
    unspaced = (n for n in names.all if n.character and n.character.lower() == n.character.upper())
    return found | {n.seat for n in unspaced if n.character in text}


def _telling_parts(name: str) -> set[str]:
    parts = {fold(word) for word in _words(name) if len(word) > 1}
    return (parts - lexicon.words("filler") - TITLES - PARTICLES) or parts


def _words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFC", text))
