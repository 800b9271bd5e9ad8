"""The film page's parts, and public stories, kept in memory: films are read more than written.

A part's key holds everything that it shows, so nothing is ever invalidated, only left behind.
"""

import hashlib
import threading
from collections.abc import Callable
from typing import NamedTuple

from django.core.cache.backends.locmem import LocMemCache
from django.utils.safestring import SafeString, mark_safe

PARTS = LocMemCache("film-parts", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 1000}})
# A move leaves most of a page's posts as they were.
ENTRIES = LocMemCache("entries", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 3000}})
# Fewer, since each is a whole film.
BOOKS = LocMemCache("books", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 50}})


class Built(NamedTuple):
    content: bytes
    tag: str


class LongBooks:
    """The latest built, up to a total size. Django's cache would make a copy for each reader."""

    MOST_BYTES = 30_000_000

    def __init__(self) -> None:
        self._books: dict[str, Built] = {}
        self._lock = threading.Lock()

    def get(self, key: str) -> Built | None:
        return self._books.get(key)

    def set(self, key: str, book: Built) -> None:
        with self._lock:
            room = self.MOST_BYTES - len(book.content)
            while self._books and sum(len(each.content) for each in self._books.values()) > room:
                del self._books[next(iter(self._books))]
            self._books[key] = book

    def clear(self) -> None:
        self._books.clear()


LONG_BOOKS = LongBooks()


def digest(*facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode(), digest_size=16).hexdigest()


def remembered(key: str, render: Callable[[], str], among: LocMemCache = PARTS) -> SafeString:
    html: str | None = among.get(key)
    if html is None:
        html = render()
        among.set(key, html)
    return mark_safe(html)
