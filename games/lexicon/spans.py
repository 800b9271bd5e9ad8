"""Takes stretches out of a text, and closes it up around them."""

import re
from collections.abc import Iterable

Span = tuple[int, int]
BLANKS = " \t\xa0"
CLINGS_LEFT = ".,;:!?…)]”"


def closed_up(text: str, spans: Iterable[Span]) -> list[tuple[int, int, str]]:
    """Returns each stretch with the blanks that it would leave over, and what takes its place.

    That is nothing, or a space where two words would otherwise become one.
    """
    changes = []
    for start, end in _merged(text, spans):
        left = len(text[:start].rstrip(BLANKS))
        right = len(text) - len(text[end:].lstrip(BLANKS))
        before, after = text[left - 1 : left], text[right : right + 1]
        if before in ("", "\n"):
            changes.append((left, right + (after == "\n"), ""))
        elif after in ("", "\n") or after in CLINGS_LEFT:
            changes.append((left, right, ""))
        elif left < start or (right > end and before in "“„(["):
            changes.append((start, right, ""))
        else:
            joins = right == end and re.fullmatch(r"[^\W\u2e80-\uffff]{2}", before + after)
            changes.append((start, end, " " if joins else ""))
    return changes


def without(text: str, spans: Iterable[Span]) -> str:
    for start, end, new in reversed(closed_up(text, spans)):
        text = text[:start] + new + text[end:]
    return text


def _merged(text: str, spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip(BLANKS):
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
