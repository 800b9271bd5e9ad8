"""Small things that take a whole story to work out, kept for each version of a film."""

import hashlib
from collections.abc import Callable
from typing import TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import get_language

from games.models import Game

T = TypeVar("T")

KEPT = LocMemCache("from-stories", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 50}})


def kept(game: Game, name: str, build: Callable[[], T]) -> T:
    # Players rename themselves without touching their films.
    players = list(game.seats.order_by("pk").values_list("player__name"))
    version = (name, game.slug, game.last_event, game.edits, get_language(), players)
    key = hashlib.blake2s(repr(version).encode()).hexdigest()
    found: T | None = KEPT.get(key)
    if found is None:
        KEPT.set(key, found := build())
    return found
