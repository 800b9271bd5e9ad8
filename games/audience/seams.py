"""Closes a text up where words were trimmed, so that what is left still reads."""

import re
from collections.abc import Iterator

from games.audience.masking import MASK
from games.audience.phones import phones_in
from games.lexicon.spans import BLANKS, Span

PAIRS = ("()", "[]", "“”", "„“", '""', "‘’", "‚‘", "''", "«»", "»«")
CLOSERS = "".join(pair[1] for pair in PAIRS)
STOPS, PAUSES = ".!?", ",;–—"


def seams(text: str, runs: list[Span]) -> Iterator[tuple[Span, str]]:
    """Yields each trimmed run with the marks that it would leave over, and what takes its place.

    That is nothing, except that a phone number leaves a mask in a sentence that needs it.
    """
    phones = list(phones_in(text))
    for run in runs:
        start, end = _with_brackets(text, *run)
        before, after = text[:start].rstrip(BLANKS), text[end:].lstrip(BLANKS)
        opens = not before or before[-1] in f"\n{STOPS}"
        is_needed = (
            after[:1].isalpha() and after[0].islower() if opens else before[-1] not in PAUSES
        )
        if is_needed and run in phones and text[start : run[0]].strip(BLANKS) in ("", *'“„"«»'):
            yield run, MASK
            continue
        if opens and (marks := re.match(rf"[{STOPS},;:]+(?=\s|$)", text[end:])):
            end += marks.end()
        elif not opens and before[-1] in PAUSES and after[:1] in ("", *f"\n{STOPS}{PAUSES}"):
            start = len(before) - 1
        elif not opens and re.match(rf"[{re.escape(CLOSERS)}](?!\w)", text[end:]):
            start = len(before)
        yield (start, end), ""


def _with_brackets(text: str, start: int, end: int) -> Span:
    """Widens the stretch by the brackets or quotation marks that hold nothing else."""
    while start and text[start - 1 : start] + text[end : end + 1] in PAIRS:
        start, end = start - 1, end + 1
    return start, end
