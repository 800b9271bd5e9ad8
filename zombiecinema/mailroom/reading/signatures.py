"""What a client or gateway adds to the writer's words. A sign-off is the writer's, and stays."""

import re

from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line, Role
from zombiecinema.mailroom.reading.vocabulary import GATEWAY_NOTICE, TAGLINE

_MOST_LINES = 10
_MOST_CHARACTERS = 500
_LINK_TARGET = re.compile(r"\]\((?>[^()\s]*)\)|[<(]https?://(?>[^<>()\s]*)[>)]|[\[*®™]")


def strip(passages: list[list[Line]]) -> list[Line]:
    """One text from the passages between quotes. All but the first stand below history."""
    kept: list[Line] = []
    for number, passage in enumerate(passages):
        if not (lines := _trimmed(passage)):
            continue
        if number and number == len(passages) - 1:
            lines = _without_gateway_notice(lines)
        lines = _without_signature(lines, below_history=number > 0, alone=not kept)
        if lines := _without_taglines(lines):
            kept += [*lines, BLANK]
    return kept


def _trimmed(lines: list[Line]) -> list[Line]:
    worded = [index for index, line in enumerate(lines) if line.text]
    return lines[worded[0] : worded[-1] + 1] if worded else []


def _without_signature(lines: list[Line], *, below_history: bool, alone: bool) -> list[Line]:
    start = len(lines)
    while start and (lines[start - 1].role is Role.SIGNATURE or not lines[start - 1].text):
        start -= 1
    if 0 < start < len(lines) and lines[start - 1].source.strip() == "--":
        start -= 1
    marked = start < len(lines)
    for index in range(start - 1, -1, -1):
        source = lines[index].source
        # Clients strip the delimiter's space, but right under a quote it can be nothing else.
        if source in ("-- ", "--\xa0") or (source == "--" and below_history and not index):
            if not marked or not any(line.text for line in lines[index + 1 : start]):
                start = index
            break
    signature = [line.text for line in lines[start:] if line.text]
    if any(COMMAND.match(text) for text in signature):
        return lines
    # With nothing before it, or at this length, it is the reply typed in the wrong place.
    if not start and alone and not below_history and lines and lines[0].text != "--":
        return lines
    length = sum(len(_LINK_TARGET.sub("", text)) for text in signature)
    if not (marked and start) and (len(signature) > _MOST_LINES or length > _MOST_CHARACTERS):
        return lines
    return _trimmed(lines[:start])


def _without_taglines(lines: list[Line]) -> list[Line]:
    """A phone's tagline is last, or first where the writer started below it."""
    for height in (1, 2):
        if len(lines) >= height and _is_tagline(lines[-height:]):
            lines = _trimmed(lines[:-height])
            return _trimmed(lines[:-1]) if lines and lines[-1].source.strip() == "--" else lines
    if len(lines) > 2 and not lines[1].text and _is_tagline(lines[:1]):
        return _trimmed(lines[1:])
    return lines


def _is_tagline(lines: list[Line]) -> bool:
    text = " ".join(line.source for line in lines)
    if len(text) > 400:
        return False
    return bool(TAGLINE.fullmatch(" ".join(_LINK_TARGET.sub("", text).split()).rstrip(".")))


def _without_gateway_notice(lines: list[Line]) -> list[Line]:
    """Drop a closing paragraph that is a legal or antivirus notice."""
    start = len(lines)
    while start and lines[start - 1].text:
        start -= 1
    paragraph = " ".join(line.text for line in lines[start:])
    is_about_mail = re.search(r"e-?mail|www\.", paragraph, re.I)
    if not (is_about_mail and GATEWAY_NOTICE.search(paragraph)):
        return lines
    if any(COMMAND.match(line.text) for line in lines[start:]):
        return lines
    lines = _trimmed(lines[:start])
    return _trimmed(lines[:-1]) if lines and not lines[-1].text.strip("-_") else lines
