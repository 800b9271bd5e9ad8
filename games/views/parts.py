"""The film page's parts, kept in memory: a film is read far more often than it changes.

A part's key holds everything that it shows, so nothing is ever invalidated, only left behind.
"""

import hashlib
from collections.abc import Callable

from django.core.cache.backends.locmem import LocMemCache
from django.utils.safestring import SafeString, mark_safe

_kept = LocMemCache("film-parts", {"TIMEOUT": 600, "OPTIONS": {"MAX_ENTRIES": 1000}})


def digest(*facts: object) -> str:
    return hashlib.blake2s(repr(facts).encode(), digest_size=16).hexdigest()


def remembered(key: str, render: Callable[[], str]) -> SafeString:
    html: str | None = _kept.get(key)
    if html is None:
        html = render()
        _kept.set(key, html)
    return mark_safe(html)
