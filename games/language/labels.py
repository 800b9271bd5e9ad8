"""Any label that we print works as an answer."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from games.lexicon.text import fold

# Where a label can end, if more follows it.
END = re.compile(r"[ \t]*(?:\n|\Z)|[.!:,;]+[\"”“'»«*_]*(?:\s|\Z)|\s[-–—]\s")
LONGEST_LABEL = 200


@dataclass(frozen=True)
class Label:
    words: str
    # What its button sends.
    command: str
    # It answers a question that is open, and needs no text for it.
    answers: bool = False
    # It is among the choices if we have to ask back.
    offered: bool = False


def find_label(text: str, labels: Iterable[Label]) -> tuple[Label, str] | None:
    """Returns the longest label that the text begins with, and the text after it."""
    by_words = {_compared(label.words): label for label in labels}
    for end in reversed(list(END.finditer(text[:LONGEST_LABEL]))):
        head, rest = text[: end.start()], text[end.end() :].strip()
        label = by_words.get(_compared(head))
        if not label or "?" in head:
            continue
        # "Pause. Then the door opens." is story, and "Stay out, or…" has more to it.
        stands_alone = (label.answers or " " in label.words) and not end[0].startswith(",")
        if stands_alone or not rest or ("\n" in end[0] and "." not in end[0]):
            return label, rest
    return None


def _compared(words: str) -> str:
    return " ".join(re.findall(r"\w+", fold(words).replace("'", "")))
