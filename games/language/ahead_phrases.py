"""The patterns of `ahead.toml` in all languages, each set into a form that says where it stands."""

import re
from functools import cache

from games import lexicon

WHOLE, WITHIN = "{}", r"\b{}\b"


@cache
def patterns(key: str, form: str = WHOLE) -> list[re.Pattern[str]]:
    """A key in a table is written as "orders.accept"."""
    table, _dot, name = key.rpartition(".")
    books = (book[table] if table else book for book in lexicon.read("ahead").values())
    sources = (form.replace("{}", f"(?:{each})") for book in books for each in book[name])
    return [re.compile(source, re.I | re.M) for source in sources]


def keys_of(table: str) -> list[str]:
    return list(lexicon.read("ahead")["en"][table])


def whole(key: str, words: str, form: str = WHOLE) -> re.Match[str] | None:
    return next(filter(None, (each.fullmatch(words) for each in patterns(key, form))), None)


def first(key: str, text: str, form: str = WITHIN) -> re.Match[str] | None:
    found = filter(None, (each.search(text) for each in patterns(key, form)))
    return min(found, key=lambda match: match.start(), default=None)


def without(key: str, words: str, form: str = WITHIN) -> str:
    for each in patterns(key, form):
        words = each.sub(" ", words)
    return words
