"""Takes sign-offs, signatures, taglines and notices out of a reply, and leaves its story."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from zombiecinema.mailroom.reading import boilerplate, cards, closings, endings, line_kinds
from zombiecinema.mailroom.reading.blocks import Finder
from zombiecinema.mailroom.reading.line_kinds import Kind
from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line
from zombiecinema.mailroom.reading.story_signs import Story
from zombiecinema.mailroom.reading.writer import Writer

_MOST_LINES = 100
_LONGEST_HABIT = 200
# People end every mail with the same answer, too.
_ANSWER = re.compile(
    r"\b(?:i|me|my|ich|mir|mich|yes|no|ja|nein|ok|okay|done|fertig|pass|passe|over|end|ende|cut"
    r"|scene|szene|turn|dran|all|alles|accept|more|mehr|weiter|next)\b",
    re.I,
)
_ABOUT_MAIL = re.compile(
    r"\b(?:sent|typos?|brevity|e-?mails?|gesendet|tippfehler|kürze|diktiert|dictated)\b", re.I
)


@dataclass
class Cuts:
    """What `strip` has to tell besides the text."""

    doubtful: list[str] = field(default_factory=list)
    ending: endings.Ending = ()


def strip(
    passages: list[list[Line]],
    writer: Writer | None = None,
    cuts: Cuts | None = None,
    above: Sequence[Line] = (),
) -> list[Line]:
    """One text from the passages between quotes. `above` is what was already kept."""
    writer, cuts = writer or Writer(), cuts or Cuts()
    kept: list[Line] = []
    if not (worded := [lines for lines in map(_trimmed, passages) if lines]):
        return []
    for number, lines in enumerate(worded):
        # Between two quotes, a writer only answers.
        if number == 0 or number >= len(worded) - 2:
            lines = _without_blocks(lines, _texts([*above, *kept]), writer, cuts)
            lines = _without_run_in_sign_off(lines, writer, cuts)
        kept += [*lines, BLANK] if lines else []
    all_texts = [cards.bare(text) for lines in worded for text in _texts(lines)]
    start = _start_of_last_paragraph(kept)
    cuts.ending = cuts.ending or endings.of_mail(all_texts, _texts(kept[start:]))
    if _is_habit(_texts(kept[start:]), _texts(kept[:start]), writer):
        cuts.doubtful += filter(cards.is_sentence, _texts(kept[start:]))
        kept = _without_blocks(kept[:start], _texts([*above]), writer, cuts)
        return [*_without_run_in_sign_off(kept, writer, cuts), BLANK]
    return kept


def _texts(lines: list[Line]) -> list[str]:
    return [line.text for line in lines if line.text]


def _trimmed(lines: list[Line]) -> list[Line]:
    worded = [index for index, line in enumerate(lines) if line.text]
    return lines[worded[0] : worded[-1] + 1] if worded else []


def _without_blocks(lines: list[Line], above: list[str], writer: Writer, cuts: Cuts) -> list[Line]:
    start = max(0, len(lines) - _MOST_LINES)
    rows = list(line_kinds.rows(lines, start, writer))
    finder = Finder(rows, above + _texts(lines[:start]), writer, follows_reply=bool(above))
    kept, position = [], 0
    for block in finder.blocks():
        first = rows.index(block.rows[0])
        while first and rows[first - 1].kind is Kind.RULE:
            first -= 1
        kept += lines[position : rows[first].position]
        position = block.rows[-1].position + 1
        cuts.doubtful += [row.text for row in block.doubtful]
        closing = closings.closing(block.rows[0].text)
        is_all = not _texts(kept) and not above
        if is_all and closing and (len(block.rows) == 1 or not closing.is_formal):
            # "Thanks, Jens" is all that they wrote, so its thanks are the reply.
            kept.append(Line(closing.phrase, closing.phrase))
    kept = _trimmed(kept + lines[position:])
    for edge in (-1, 0):
        if kept and kept[edge].source in ("-- ", "--\xa0"):
            del kept[edge]
    return _trimmed(kept)


def _without_run_in_sign_off(lines: list[Line], writer: Writer, cuts: Cuts) -> list[Line]:
    """Shorten a last line such as "Yes, I accept. Cheers, Jens"."""
    if not lines or lines[-1].depth:
        return lines
    last = lines[-1]
    text = boilerplate.without_tagline(last.source.rstrip())
    for before, after in closings.splits(text):
        closing = closings.closing(after)
        name = closing.name if closing else closings.signed_name(after)
        story = Story([*_texts(lines[-50:-1]), before], writer)
        if story.has_character(name) and not (closing and closing.is_formal):
            continue
        if closing and name:
            is_theirs = writer.may_be_called(name.rstrip(".!"))
            is_sure = is_theirs and not story.has_character(name)
            is_pet_name = closing.is_formal and closings.could_be_a_name(name) and " " not in name
            is_likely = is_theirs or (is_pet_name and not story.has_character(name))
            if not (is_sure or (is_likely and not story.shows_a_document)):
                continue
            cuts.doubtful += [] if is_sure else [after]
        elif closing or not writer.is_called(name):
            continue
        text = before
        break
    if text == last.source.rstrip():
        return lines
    return [*lines[:-1], last._replace(source=text, text=text.strip())]


def _start_of_last_paragraph(lines: list[Line]) -> int:
    start = len(lines) - 1
    while start > 0 and lines[start - 1].text:
        start -= 1
    return max(start, 0)


def _is_habit(paragraph: list[str], above: list[str], writer: Writer) -> bool:
    """Whether a last paragraph also ended two of the writer's other mails."""
    text = " ".join(paragraph)
    if len(text) > _LONGEST_HABIT or any(map(COMMAND.match, paragraph)):
        return False
    earlier = endings.of_other_mails(writer.endings, above)
    return (
        sum(endings.paragraph_digest(paragraph) in ending for ending in earlier) >= 2
        and bool(above)
        and not (_ANSWER.search(text) and len(paragraph) == 1 and "sent" not in text.lower())
        and not Story(above, writer).names_the_cast(text)
        and not _could_be_a_refrain(paragraph)
        and not (all(map(COMMAND.match, above)) and cards.is_sentence(text))
    )


def _could_be_a_refrain(paragraph: list[str]) -> bool:
    """Whether it is nothing but whole sentences, which a story may repeat on purpose."""
    text = cards.bare(" ".join(paragraph))
    return (
        all(cards.is_sentence(cards.bare(line)) for line in paragraph)
        and text.endswith((*".!?…—", *cards.SPEECH, "”", "’"))
        and not _ABOUT_MAIL.search(text)
    )
