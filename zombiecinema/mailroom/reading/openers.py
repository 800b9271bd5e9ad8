"""What clients write above a quoted mail: an attribution, or a block of header lines.

Fiction imitates both, so this only finds candidates and says how convincing each one is.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from zombiecinema.mailroom.reading import vocabulary
from zombiecinema.mailroom.reading.headers import ADDRESS
from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line, Role
from zombiecinema.mailroom.reading.marker import NAME, begins_with_marker

_LONGEST = 500
_TALLEST_ATTRIBUTION = 4
_TALLEST_BLOCK = 20
_TIME = re.compile(r"\b\d{1,2}[:.h]\d\d\b(?![./]\d)|\d:\d\d")
_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\b\d{1,2}[./-]\d{1,2}[./-]\d\d\b")
_PUNCTUATION = re.compile(r"[:：@]|--|Zombie Cinema")
_LABEL = re.compile(r"[*_]{0,2}([^\W\d][\w -]{0,20}?)[\s*_]{0,3}[:：]")
_RULE = re.compile(r"[-_=—*\s]{3,}")
_TITLED_RULE = re.compile(r"(?>[-_]{2,}) ?[^-_].{3,50}[-_]{2,}")


class Proof(IntEnum):
    """What else it takes to believe a candidate."""

    OUR_MAIL_FOLLOWS = 1
    QUOTE_ENDS_THE_MAIL = 2
    QUOTE_FOLLOWS = 3
    NOTHING = 4


class Opener(NamedTuple):
    start: int
    end: int
    text: str
    needs: Proof
    typed_before: str = ""  # Some phones run the attribution into the reply's last line.


def find(lines: list[Line]) -> Iterator[Opener]:
    """Every candidate, in order. They never overlap."""
    floor = 0
    for index, line in enumerate(lines):
        text = line.text
        if (
            index < floor
            or len(text) < 4
            or not _PUNCTUATION.search(text)
            or begins_with_marker(text)
        ):
            continue
        if opener := _header_block(lines, index) or _attribution(lines, index, floor):
            yield _with_rules_above(lines, opener, floor)
            floor = opener.end


def _with_rules_above(lines: list[Line], opener: Opener, floor: int) -> Opener:
    """Take in "-----Original Message-----" and the line that Outlook draws."""
    if opener.typed_before:
        return opener
    is_block = bool(_field(opener.text))
    for index in range(opener.start - 1, max(floor, opener.start - 5) - 1, -1):
        text = lines[index].text
        if not text:
            continue
        if lines[index].depth == lines[opener.start].depth:
            if _is_titled_rule(text):
                needs = Proof.NOTHING if is_block and "@" in opener.text else opener.needs
                return opener._replace(start=index, needs=needs)
            if is_block and _RULE.fullmatch(text):
                return opener._replace(start=index)
        break
    return opener


def _is_titled_rule(text: str) -> bool:
    text = text.strip("*")
    return bool(
        len(text) < 100
        and _TITLED_RULE.fullmatch(text)
        and vocabulary.ORIGINAL_MESSAGE.search(text)
    )


def _field(text: str) -> str | None:
    """Which header a line gives: "" for an unknown label, None for no label."""
    label = _LABEL.match(text)
    return label and vocabulary.HEADER_LABELS.get(label[1].strip("_").casefold(), "")


def _header_block(lines: list[Line], start: int) -> Opener | None:
    first = lines[start]
    if not (_field(first.text) or first.role is Role.HEADER or _names_a_mailbox(first.text)):
        return None
    fields: set[str] = set()
    end = start
    labelled = unlabelled = 0
    for index in range(start, min(start + _TALLEST_BLOCK, len(lines))):
        line = lines[index]
        if not line.text:
            continue
        field = _field(line.text)
        if line.depth != first.depth or begins_with_marker(line.text):
            break
        if index > end and (not field or field in fields):
            break
        if field in fields:
            return None  # The first line was the writer's own, and the block starts later.
        unlabelled = unlabelled + 1 if field is None else 0
        if unlabelled > 2 or (unlabelled and line.exact and index > start):
            break
        labelled += field is not None
        fields |= {field} if field else set()
        end = index + 1
    text = "\n".join(line.text[:_LONGEST] for line in lines[start:end])
    if first.role is Role.HEADER:
        return Opener(start, end, text, Proof.NOTHING)
    if labelled < (2 if "from" in fields and "@" in text else 3):
        return None
    if not ("@" in text or NAME in text or _TIME.search(text)):
        return None  # A character sheet.
    dated = "date" in fields and (_DATE.search(text) or _TIME.search(text))
    addressed = "@" in text or (len(fields) > 3 and _DATE.search(text) and _TIME.search(text))
    sure = "from" in fields and len(fields) >= 3 and dated and addressed
    return Opener(start, end, text, Proof.NOTHING if sure else Proof.OUR_MAIL_FOLLOWS)


def _names_a_mailbox(text: str) -> bool:
    """Whether this could be a From line in a language that we have no labels for."""
    return "@" in text and _field(text) == "" and bool(re.search(r"<\S{1,80}@|mailto:", text))


def _attribution(lines: list[Line], last: int, floor: int) -> Opener | None:
    text = lines[last].text
    framed = text.startswith("--") and text.endswith("--")
    has_colon = text.rstrip("*_ ").endswith((":", "："))
    below = lines[last + 1] if last + 1 < len(lines) else BLANK
    goes_on = below.text and below.depth == lines[last].depth and not begins_with_marker(below.text)
    if not (has_colon or framed or (_lacks_only_the_colon(text) and not goes_on)):
        return None
    if _is_titled_rule(text) and not ADDRESS.search(text):
        return _lone_rule(lines, last)
    start = best = last
    clues = _clues(text)
    while start > max(floor, last - _TALLEST_ATTRIBUTION + 1) and not _is_whole(text):
        above = lines[start - 1]
        if above.depth != lines[last].depth or not _wraps_into(above, lines[start]):
            break
        start -= 1
        text = f"{above.text} {text}"
        # The shortest match wins: a line is taken only for what it adds.
        if (more := _clues(text)) > clues or _is_whole(text):
            best, clues = start, more
    text = " ".join(line.text for line in lines[best : last + 1])
    typed, text = _split_typed(text, len(lines[best].text))
    if len(text) > _LONGEST or COMMAND.match(text):
        return None
    needs = _proof(text, has_colon or framed, lines[last].role is Role.ATTRIBUTION)
    return Opener(best, last + 1, text, needs, typed) if needs else None


def _lacks_only_the_colon(text: str) -> bool:
    if text.endswith((".", "!", "?")):
        return False
    return text.endswith(">") or NAME in text or bool(vocabulary.WROTE.search(text[-12:]))


def _lone_rule(lines: list[Line], index: int) -> Opener | None:
    """A titled rule is an opener of its own only where no other one follows."""
    for line in lines[index + 1 : index + 4]:
        if line.text:
            if line.depth > lines[index].depth or begins_with_marker(line.text):
                return Opener(index, index + 1, lines[index].text, Proof.QUOTE_FOLLOWS)
            break
    return None


def _clues(text: str) -> set[re.Pattern[str]]:
    text = text[-_LONGEST:]
    return {clue for clue in (ADDRESS, _DATE, _TIME) if clue.search(text)}


def _is_whole(text: str) -> bool:
    return bool(vocabulary.ON_THE_DAY.match(text)) or len(text) > _LONGEST


def _wraps_into(above: Line, below: Line) -> bool:
    text = above.text
    if not text or above.exact or len(text) > _LONGEST:
        return False
    if text.endswith(("<", ">")) or (below.text.startswith("<") and text[-1] not in ".!?"):
        return True
    if re.search(r"[!?…]$|[^\W\d]{5}\.$", text[-6:]):
        return False
    if vocabulary.ON_THE_DAY.match(text) and _TIME.search(text) and _DATE.search(text):
        return True
    if "@" in text and "@" not in below.text and vocabulary.WROTE.search(text):
        return not vocabulary.WROTE.search(below.text)
    # A line that begins with a capital or a number and has a date of its own is complete.
    if not below.text[0].islower() and _clues(below.text) >= {ADDRESS, _DATE}:
        return False
    is_full = len(text) + len(below.text.split(" ", 1)[0]) >= 65
    starts_like_one = _DATE.search(text[:30]) or "<" in text
    return is_full and bool(starts_like_one or not _clues(text))


def _split_typed(text: str, first_line_length: int) -> tuple[str, str]:
    for day in reversed(list(vocabulary.ON_THE_DAY.finditer(text, max(0, len(text) - _LONGEST)))):
        before, rest = text[: day.start()], text[day.start() :]
        if day.start() < first_line_length and _DATE.search(rest[:50]):
            is_typed = re.search(r"\w", before) and not before.rstrip().endswith(">")
            return (before.rstrip(), rest) if is_typed else ("", text)
    return "", text


def _proof(text: str, closed: bool, marked: bool) -> Proof | None:
    clues = _clues(text)
    wrote = vocabulary.WROTE.search(text)
    if not closed:
        if wrote and clues and (ADDRESS in clues or NAME in text):
            return Proof.QUOTE_FOLLOWS
        names_us = NAME in text and (wrote or clues)
        return Proof.OUR_MAIL_FOLLOWS if len(clues) == 3 or names_us else None
    if ADDRESS in clues:
        if len(clues) == 3 or (wrote and len(clues) == 2):
            return Proof.NOTHING
        if wrote or len(clues) == 2 or marked or re.search(r"> ?:$", text):
            return Proof.QUOTE_FOLLOWS
        return Proof.OUR_MAIL_FOLLOWS
    if wrote and not vocabulary.PRONOUN.search(text):
        if len(clues) == 2 or marked:
            return Proof.QUOTE_FOLLOWS
        if _DATE in clues and text.count(",") >= 2:
            return Proof.QUOTE_ENDS_THE_MAIL
    if marked or (wrote and clues) or NAME in text:
        return Proof.OUR_MAIL_FOLLOWS
    return None
