"""The film page's parts, and public stories, kept in memory: films are read more than written.

A part's key holds everything that it shows, so nothing is ever invalidated, only left behind.
"""

import hashlib
from collections.abc import Callable

from django.core.cache.backends.locmem import LocMemCache
from django.utils.safestring import SafeString, mark_safe

PARTS = LocMemCache("film-parts", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 1000}})
# A move leaves most of a page's posts as they were.
ENTRIES = LocMemCache("entries", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 3000}})
# Fewer, since each is a whole film.
BOOKS = LocMemCache("books", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 50}})
LONG_BOOKS = LocMemCache("long-books", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 12}})


def digest(*facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode(), digest_size=16).hexdigest()


def remembered(key: str, render: Callable[[], str], among: LocMemCache = PARTS) -> SafeString:
    html: str | None = among.get(key)
    if html is None:
        html = render()
        among.set(key, html)
    return mark_safe(html)
