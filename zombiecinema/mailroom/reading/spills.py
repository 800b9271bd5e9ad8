"""Quoted lines that a client wrapped again, so that their ends lost the quote mark."""

from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line
from zombiecinema.mailroom.reading.sent import LINK, Sent, words

_NARROWEST = 65
_WIDEST = 80


def is_spill(lines: list[Line], index: int, sent: Sent) -> bool:
    """Whether an unquoted line is the end of the line of history above it."""
    above, line = lines[index - 1], lines[index]
    if not line.text or line.exact:
        return False
    if len(above.source) + len(line.text.split(" ", 1)[0]) < _NARROWEST:
        return False
    below = lines[index + 1] if index + 1 < len(lines) else BLANK
    if LINK.fullmatch(line.text.strip("<>")) and (below.depth or above.text.endswith(":")):
        return True
    is_command = COMMAND.match(line.text)
    if sent:
        after = words(below.text)[:1] if below.depth and is_command else []
        passage = words(line.text)
        return bool(passage) and sent.share(words(above.text)[-1:] + passage + after) == 1
    if is_command or len(above.source) > _WIDEST or LINK.search(above.text):
        return False
    unfinished = above.text[-1:].isalnum() or above.text.endswith(",")
    goes_on = line.text[0].islower() or len(line.text) < 15
    return unfinished and goes_on and any(later.depth for later in _paragraph(lines, index))


def _paragraph(lines: list[Line], start: int) -> list[Line]:
    following = lines[start : start + 6]
    return following[: following.index(BLANK)] if BLANK in following else following
