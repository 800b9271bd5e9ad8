"""Sorts the last lines of a reply by the part that each could play in a signature."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from zombiecinema.mailroom.reading import boilerplate, cards, closings
from zombiecinema.mailroom.reading.lines import COMMAND, Line, Role
from zombiecinema.mailroom.reading.writer import Writer

_RULE = re.compile(r"[-_=*~—–·•+#. ]{2,}|[—–-]")
_POSTSCRIPT = re.compile(r"\(?(?:P\.? ?){1,3}S\b|\(\(|OOC\b", re.I)
_TALLEST_NOTICE = 30


class Kind(Enum):
    KEPT = auto()  # A command, a postscript or the writer's own quotation.
    RULE = auto()
    TAGLINE = auto()
    NOTICE = auto()
    CLOSING = auto()
    NAME = auto()
    CONTACT = auto()
    JOB = auto()
    SENTENCE = auto()
    FRAGMENT = auto()


class Row(NamedTuple):
    """A line that has words."""

    position: int
    text: str
    kind: Kind
    opens_paragraph: bool
    in_box: bool  # The client's HTML calls it a signature.
    under_delimiter: bool
    name: str = ""  # The name that a CLOSING or NAME gives.


def is_delimiter(line: Line) -> bool:
    return line.source.strip() == "--"


def rows(lines: list[Line], start: int, writer: Writer) -> Iterator[Row]:
    covered, covering = 0, Kind.NOTICE  # A notice or a tagline may be wrapped.
    above: Row | None = None
    for position in range(start, len(lines)):
        line = lines[position]
        if not line.text:
            continue
        text, name = cards.bare(line.text), ""
        if position < covered:
            kind = covering
        elif line.depth or _POSTSCRIPT.match(text):
            kind = Kind.KEPT
        elif added := _added_by_software(lines, position, above):
            covering, covered = added
            kind = covering
        else:
            kind, name = _kind(line, text, writer)
        above = Row(
            position,
            text,
            kind,
            opens_paragraph=not position or not lines[position - 1].text,
            in_box=line.role is Role.SIGNATURE,
            under_delimiter=above is not None and is_delimiter(lines[above.position]),
            name=name,
        )
        yield above


def _added_by_software(lines: list[Line], start: int, above: Row | None) -> tuple[Kind, int] | None:
    """The kind and the end of the tagline or notice that begins here."""
    if boilerplate.NOTICE_HEADING.fullmatch(lines[start].text):
        body = next((i for i in range(start + 1, len(lines)) if lines[i].text), start)
        if not boilerplate.NOTICE_HEADING.fullmatch(lines[body].text):
            return _added_by_software(lines, body, above)
    texts: list[str] = []
    for line in lines[start : start + _TALLEST_NOTICE]:
        if not line.text or line.depth or COMMAND.match(line.text):
            break
        # Only wrapping carries a notice over a line's end, so that no story is drawn into one.
        ended = texts and texts[-1].endswith((*".!?",))
        if ended and (line.exact or not 50 < len(texts[-1]) <= 80):
            break
        texts.append(cards.bare(line.text))
    for height in range(min(3, len(texts)), 0, -1):
        if boilerplate.is_tagline(" ".join(texts[:height])):
            return Kind.TAGLINE, start + height
    follows_another = above is not None and above.kind is Kind.NOTICE
    if texts and boilerplate.is_notice(" ".join(texts), follows_another=follows_another):
        # A line of story right above a notice is not its beginning.
        is_own_sentence = texts[0].endswith((*".!?",)) and not boilerplate.is_warning(texts[0])
        if not (is_own_sentence and boilerplate.is_notice(" ".join(texts[1:]))):
            return Kind.NOTICE, start + len(texts)
    return None


def _kind(line: Line, text: str, writer: Writer) -> tuple[Kind, str]:
    if _RULE.fullmatch(line.text) and line.text.strip(". "):
        return Kind.RULE, ""
    name = closings.signed_name(cards.fields(text)[0])
    if COMMAND.match(line.text) and not writer.is_called(closings.signed_name(text)):
        return Kind.KEPT, ""
    closing = closings.closing(text)
    if closing and _is_sign_off(closing, writer) and text.lower() not in writer.words:
        return Kind.CLOSING, cards.fields(closing.name)[0]
    rest = " ".join(cards.fields(text)[1:])
    if writer.may_be_called(name) and not text.endswith(","):
        is_card = cards.is_contact(text) or cards.is_job(text)
        if not rest or is_card or not (cards.is_sentence(text) or cards.lower_case_words(rest)):
            return Kind.NAME, name
    if cards.is_contact(text):
        return Kind.CONTACT, ""
    if cards.is_job(text):
        return Kind.JOB, ""
    return Kind.SENTENCE if cards.is_sentence(text) else Kind.FRAGMENT, ""


def _is_sign_off(closing: closings.Closing, writer: Writer) -> bool:
    if not closing.name:
        return "." not in closing.mark or (closing.is_formal and " " in closing.phrase)
    name = cards.fields(closing.name)[0]
    return writer.may_be_called(name.rstrip(".!")) or (
        closing.is_formal and closings.could_be_a_name(name)
    )
