"""Finds `((table talk))` wherever it stands in a text."""

import re
from collections.abc import Iterator

from games.lexicon.spans import Span, without

# ":((" is a frown. Marks for emphasis around an aside go with it.
BRACKETED = re.compile(
    r"(?P<marks>(?<![\w*])[*_]{1,3})?(?<![:;]-)(?<![(（])(?<!(?<!\w)[:;])"
    r"(?P<aside>[(（]{2,9}+(?:(?![(（]{2}).)*?[)）]{2,}+)(?(marks)(?P=marks))",
    re.S,
)
ARITHMETIC = re.compile(r"(?:[\d\s+*/×=().,-]|\b[a-z]\b)*[+*/×](?:[\d\s+*/×=().,-]|\b[a-z]\b)*")


def aside_spans(text: str) -> list[Span]:
    return [span for span, _words in _asides(text)]


def split_off(text: str) -> tuple[str, list[str]]:
    """Returns the text without its asides, and their words."""
    found = list(_asides(text))
    if not found:
        return text, []
    story = without(text, (span for span, _words in found))
    return re.sub(r"\n\s*\n", "\n\n", story).strip(), [words for _span, words in found if words]


def may_have_aside(text: str) -> bool:
    return "((" in text or "（（" in text


def _asides(text: str) -> Iterator[tuple[Span, str]]:
    for found in BRACKETED.finditer(text) if may_have_aside(text) else ():
        aside, (start, end) = found["aside"], found.span()
        if len(aside) < 80 and ARITHMETIC.fullmatch(aside):
            continue
        # In "(she ran ((brb)))" the last bracket is the story's.
        line = text[text.rfind("\n", 0, start) + 1 : start]
        if aside.endswith(")))") and line.rfind("(") > line.rfind(")"):
            aside, end = aside[:-1], end - 1
        yield (start, end), aside[2:-2].strip()
