"""The mail of ours that is being answered, as something to recognise quotes by.

Clients re-wrap it, restyle it and rewrite its links, so only the order of its words is compared.
"""

import re
from itertools import pairwise

LINK = re.compile(r"(?:https?://|mailto:)(?>[^\s<>]*)", re.I)
_WORD = re.compile(r"[^\W_]+")
_ENDING_WORDS = 4


def words(text: str) -> list[str]:
    return _WORD.findall(LINK.sub(" ", text).casefold())


class Sent:
    def __init__(self, text: str) -> None:
        self._words = words(text)
        self._vocabulary = set(self._words)
        self._pairs = set(pairwise(self._words))
        self.ending = self._words[-_ENDING_WORDS:]

    def __bool__(self) -> bool:
        return bool(self._words)

    def share(self, passage: list[str]) -> float:
        """How much of a passage is ours, from 0 to 1. One without words has nothing new."""
        if len(passage) < 2:
            return float(self._vocabulary.issuperset(passage))
        return sum(pair in self._pairs for pair in pairwise(passage)) / (len(passage) - 1)

    def holds(self, passage: list[str]) -> bool:
        return self.share(passage) >= 0.5

    def is_quoted_by(self, passage: list[str]) -> bool:
        """Like `holds`, but a word or two prove nothing, unless they are all that we sent."""
        return (
            bool(passage) and (len(passage) > 2 or passage == self._words) and self.holds(passage)
        )

    def new_words(self, passage: list[str]) -> int:
        return len(set(passage) - self._vocabulary)
