"""What is in the box: boards and decks. A film keeps its own copy of their words."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any, TypedDict

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.rules.state import Board

# The same words by language code.
Words = Mapping[str, str]

BOARDS = {"standard": _("Standard"), "short": _("Short")}
SUITS = {"nature": _("Nature"), "place": _("Place"), "stake": _("Stake")}
COLOURS = {
    "red": _("Red"),
    "blue": _("Blue"),
    "green": _("Green"),
    "yellow": _("Yellow"),
    "purple": _("Purple"),
    "orange": _("Orange"),
}
CONTENT_NOTES = {
    "gore": _("Gore"),
    "children": _("Harm to children"),
    "animals": _("Harm to animals"),
    "suicide": _("Suicide or self-harm"),
    "abuse": _("Abuse or torture"),
    "sex": _("Sexual content"),
    "drugs": _("Drugs"),
    "language": _("Strong language"),
}
# For mail and downloads, which have no stylesheet; each reads on white and on black.
PAINT = {
    "red": "#e04444",
    "blue": "#3f84e5",
    "green": "#35994a",
    "yellow": "#b8920a",
    "purple": "#a163dd",
    "orange": "#dd701a",
}


class Card(TypedDict):
    suit: int
    words: Words


def board(name: str) -> tuple[Board, list[Words]]:
    data = _read(f"boards/{name}")
    return Board(start=data["start"], escape=len(data["captions"])), data["captions"]


def deck(name: str = "standard") -> list[Card]:
    data = _read(f"decks/{name}")
    return [Card(suit=n, words=words) for n, suit in enumerate(SUITS) for words in data[suit]]


def name_of(layout: Board) -> str:
    return next(name for name in BOARDS if board(name)[0] == layout)


def lengths() -> dict[str, Any]:
    return _read("lengths")


def in_language(words: Words) -> str:
    """Picks the wording in the active language, or else the only one that there is."""
    return words.get(get_language() or "en") or next(iter(words.values()))


def card_name(text: str) -> str:
    return text.partition(":")[0].strip()


@cache
def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((resources.files(__name__) / f"{name}.toml").read_text("utf-8"))
