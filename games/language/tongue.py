"""Tells which of our languages a story is in, by its commonest words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from games import lexicon
from games.language.keywords import keywords

# In prose of their own language these words make up about a third, and in others hardly any.
LEAST_SHARE = 0.08


def count_common(words: Iterable[str]) -> Counter[str]:
    """Counts, by language, the keywords that are among its commonest."""
    return Counter(filter(None, map(_languages().get, words)))


def likeliest(counts: Mapping[str, int], words: int) -> str:
    """Returns the language of a text with these counts, or "" for any other."""
    language = max(sorted(counts), key=counts.__getitem__, default="")
    return language if language and counts[language] >= words * LEAST_SHARE else ""


@cache
def _languages() -> dict[str, str]:
    files = lexicon.read("common").items()
    return {word: language for language, file in files for word in keywords(file["words"])}
