"""Makes paragraphs again of lines that a client wrapped, and leaves the writer's breaks alone.

A client breaks only where the next word would pass its width. A writer breaks anywhere.
"""

import re
from itertools import pairwise

from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line, without_noise

_NARROWEST = 60
_WIDEST = 80
# Gmail leaves a line whole that is a little over its width.
_SLACK = 3
_STARTS_A_LINE = re.compile(r"[-*+•] |\d{1,2}[.)] |#{1,6} |\||```|~~~|[-=_* ]{3,}$|\(\(|OOC:|\\/")
_STANDS_ALONE = re.compile(r"#{1,6} |\||```|~~~|[-=_* ]{3,}$")
_LABEL = re.compile(r"\*{0,2}[^\W\d_a-zäöü][\w'’]{0,20}(?: [\w'’]{1,20})?\*{0,2}:")
_SPEECH = tuple("\"“„«»‘'—–-")
_SENTENCE_END = tuple(".!?…:")
_CLOSERS = "\"”“«»’'*_)"


def rejoin(lines: list[Line]) -> str:
    width = _width(lines)
    pieces: list[str] = []
    fenced = False
    for above, line in pairwise([BLANK, *lines]):
        if not line.source.strip() and not above.source.strip() and not fenced:
            continue
        if width and not fenced and _was_wrapped(above, line, width):
            pieces.append(line.text if above.text.endswith(("](", "<")) else " " + line.text)
        else:
            pieces.append("\n" + line.source.rstrip())
        fenced ^= line.text.startswith(("```", "~~~")) and line.text.count("```") < 2
    return without_noise("".join(pieces)).strip()


def _width(lines: list[Line]) -> int:
    """The width the client wrapped at, or 0 if nothing shows that it did."""
    width = max(
        (
            len(line.source.rstrip())
            for line in lines
            if " " in line.text and not line.exact and not line.depth and "://" not in line.text
        ),
        default=0,
    )
    if width > _WIDEST:
        return 0
    width = max(width - _SLACK, _NARROWEST)
    for above, line in pairwise(lines):
        if _was_wrapped(above, line, width) and not _ends_sentence(above.text):
            # A capital may start a line of verse, but verse seldom reaches this far.
            mid_sentence = line.text[0].islower() or (
                _reach(above, line) > 70 and above.text[-1] not in ",;"
            )
            if mid_sentence:
                return width
    return 0


def _was_wrapped(above: Line, line: Line, width: int) -> bool:
    if above.exact or not above.text or not line.text or above.depth != line.depth:
        return False
    if _reach(above, line) <= width or above.source.endswith("  "):
        return False
    if len(above.source) > _WIDEST and " " in above.text and "://" not in above.text:
        return False
    if COMMAND.match(line.text) or _STARTS_A_LINE.match(line.text):
        return False
    if _STANDS_ALONE.match(above.text) or line.source.startswith(("\t", "    ")):
        return False
    if _LABEL.match(line.text) and (_LABEL.match(above.text) or _ends_sentence(above.text)):
        return False
    if COMMAND.match(above.text) and not line.text[0].islower() and _reach(above, line) <= 72:
        return False
    return not (_ends_sentence(above.text) and line.text.startswith(_SPEECH))


def _reach(above: Line, line: Line) -> int:
    """How long the line above would have been with the next word on it."""
    return len(above.source.rstrip()) + 1 + len(line.text.split(" ", 1)[0])


def _ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith(_SENTENCE_END)
