"""The words that players type. Each language is a folder here, and all work for everyone.

`words.toml` has a language's commands and what their arguments are made of; `phrases/` has
what people say in plain words. `odds/` has weights that were fitted to replies in all of them.
What we say to players is in the gettext catalogue.
"""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Any

from games.lexicon.text import fold


@cache
def read(name: str) -> dict[str, dict[str, Any]]:
    """Returns the file of this name from each language's folder, by language code."""
    files = {each.name: each / f"{name}.toml" for each in resources.files(__name__).iterdir()}
    return {
        language: tomllib.loads(file.read_text("utf-8"))
        for language, file in sorted(files.items())
        if file.is_file()
    }


@cache
def words(*keys: str) -> frozenset[str]:
    """Returns the words under these keys in all languages, folded for comparing."""
    return frozenset(map(fold, _listed("words", keys)))


@cache
def either(*keys: str, table: str = "words") -> str:
    """Returns a pattern for any word under these keys. "ü" also matches "ue" and "u"."""
    longest_first = sorted(set(_listed(table, keys)), key=lambda word: (-len(word), word))
    pattern = "|".join(map(re.escape, longest_first)).replace(r"\ ", r"\s+")
    for umlaut, vowel in zip("äöü", "aou", strict=True):
        pattern = pattern.replace(umlaut, f"(?:{umlaut}|{vowel}e?)")
    return f"(?:{pattern})"


@cache
def meanings(table: str) -> dict[str, str]:
    """Returns each folded word of a table, such as "colours", with the key that it stands under."""
    return {
        fold(word): key
        for lexicon in read("words").values()
        for key, listed in lexicon[table].items()
        for word in listed
    }


def _listed(table: str, keys: tuple[str, ...]) -> list[str]:
    return [word for each in read("words").values() for key in keys for word in each[table][key]]
