"""Finds the runs of lines that are a signature, and says how sure that is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from zombiecinema.mailroom.reading import cards, closings, endings
from zombiecinema.mailroom.reading.line_kinds import Kind, Row
from zombiecinema.mailroom.reading.story_signs import Story
from zombiecinema.mailroom.reading.writer import Writer

_SOFTWARE = (Kind.TAGLINE, Kind.NOTICE)
_CARD = (Kind.CONTACT, Kind.JOB)
_MOST_PIECES = 5
_CASTS = re.compile(r"/char\w*", re.I)
_OFFICE_TALK = re.compile(
    r"\b(?:(?:follow|visit|find|like|contact|call) us|book (?:a|time)|(?:work|working|office) "
    r"(?:days|hours|pattern)|i work |part-time|out of hours|upcoming (?:leave|absence)|newsletter"
    r"|our (?:website|blog|new|latest)|we(?:'re| are) hiring|award|pronouns|linkedin|instagram"
    r"|(?:besuchen|folgen|erreichen|finden|abonnieren) sie|sie erreichen|erreichbar|pronomen"
    r"|(?:büro|sprech|öffnungs|arbeits)zeiten|pgp|gpg)",
    re.I,
)
_QUOTATION = re.compile(r"[\"“„«»'][^?!]{20,200}[\"”“»«']")
_MOTTO = re.compile(r"[\"“„«»'].{5,200}[\"”“»«'] ?[(~–—-]+ ?[A-Z][\w. ]{2,40}\)?")


class Block(NamedTuple):
    rows: list[Row]
    doubtful: list[Row]  # Those of them that might be story.


class Finder:
    def __init__(
        self, rows: list[Row], above: list[str], writer: Writer, *, follows_reply: bool
    ) -> None:
        """`above` is the text before the rows. `follows_reply`: some of it is above a quote."""
        self.rows = rows
        self.above = list(above)
        self.writer = writer
        self.follows_reply = follows_reply
        others = endings.of_other_mails(writer.endings, [*above, *(row.text for row in rows)])
        self.seen = {digest for ending in others for digest in ending}

    def blocks(self) -> Iterator[Block]:
        start = 0
        while start < len(self.rows):
            row = self.rows[start]
            if block := self._block_at(start, Story(self.above, self.writer)):
                yield block
            elif row.kind is not Kind.RULE:
                self.above.append(row.text)
            start += len(block.rows) if block else 1

    def _block_at(self, start: int, story: Story, more: int = _MOST_PIECES) -> Block | None:
        """The signature that begins here, with up to `more` others that follow it at once."""
        first = self.rows[start]
        marked = first.in_box or first.under_delimiter
        if not self._opens(start, story, marked=marked):
            return None
        end = self._end(start, story, marked=marked)
        rows = self.rows[start:end]
        below = next(
            (i for i in range(end, len(self.rows)) if self.rows[i].kind is not Kind.RULE), 0
        )
        following = self._block_at(below, story, more - 1) if below and more else None
        # Nobody signs off twice, so what stands above their sign-off is story.
        if following and following.rows[0].kind is Kind.CLOSING and first.kind is not Kind.TAGLINE:
            following = None
        is_last = not below or self.rows[below].kind is Kind.KEPT or following is not None
        sure = self._is_sure(rows, story, marked=marked, is_last=is_last)
        if sure is None:
            return None
        unseen = [row for row in rows if not self._was_seen(row) and row.kind is not Kind.RULE]
        if sure:
            is_card = any(_is_card(row) for row in rows)
            loose = (Kind.SENTENCE,) if is_card else (Kind.SENTENCE, Kind.FRAGMENT)
            unseen = [r for r in unseen if r.kind in loose and not _OFFICE_TALK.search(r.text)]
        doubtful = [row for row in unseen if row.kind is not Kind.TAGLINE]
        if following:
            return Block(self.rows[start:below] + following.rows, doubtful + following.doubtful)
        return Block(rows, doubtful)

    def _was_seen(self, row: Row) -> bool:
        return bool(self.seen) and endings.digest(row.text) in self.seen

    def _opens(self, start: int, story: Story, *, marked: bool) -> bool:
        """Whether a signature can begin with this row, so that no answer is drawn into one."""
        first = self.rows[start]
        following = self.rows[start + 1] if start + 1 < len(self.rows) else None
        if first.kind in (Kind.KEPT, Kind.RULE):
            return False
        if first.kind is Kind.CLOSING:
            return bool(first.name) or _closes(first, following, story)
        if first.kind in _CARD:
            is_phrase = cards.lower_case_words(first.text) and not cards.is_register_entry(
                first.text
            )
            if is_phrase:
                return marked and following is not None and following.kind in _CARD
            return marked or bool(story)
        if first.kind not in (Kind.SENTENCE, Kind.FRAGMENT):
            return True
        if not marked and not (first.opens_paragraph and story):
            return False
        if marked and story and (self._was_seen(first) or _MOTTO.fullmatch(first.text)):
            return not story.names_the_cast(first.text)
        heads_a_card = following is not None and following.kind in _CARD
        if marked and heads_a_card and not cards.lower_case_words(first.text):
            return first.kind is Kind.FRAGMENT
        if closings.could_be_a_name(first.text) or (marked and first.text.isalpha()):
            return heads_a_card or (marked and closings.could_be_a_name(first.text.title()))
        # A client's own place for the signature, with nothing in it but a slogan.
        is_placed = first.in_box or (marked and self.follows_reply and start == 1)
        return is_placed and bool(story) and not (following or story.could_go_on_with(first.text))

    def _end(self, start: int, story: Story, *, marked: bool) -> int:
        rows = self.rows
        end = start + 1
        for index in range(start + 1, len(rows)):
            row, so_far = rows[index], rows[start:index]
            if row.kind is Kind.KEPT or _starts_another(row, so_far):
                break
            if row.kind in (Kind.SENTENCE, Kind.FRAGMENT) and not self._belongs(
                row, so_far, rows[index + 1 : index + 3], story, marked=marked
            ):
                break
            if row.kind is not Kind.RULE or index == len(rows) - 1:
                end = index + 1
        return end

    def _belongs(
        self, row: Row, so_far: list[Row], below: list[Row], story: Story, *, marked: bool
    ) -> bool:
        """Whether a line of free words is more of the signature above it."""
        if so_far[-1].kind is Kind.CLOSING and closings.could_be_a_name(row.text):
            return True
        if self._was_seen(row):
            return not story.names_the_cast(row.text)
        marked = marked or row.in_box or any(earlier.under_delimiter for earlier in so_far)
        has_card = any(map(_is_card, so_far))
        card_goes_on = any(later.kind is Kind.CONTACT for later in below)
        if _OFFICE_TALK.search(row.text) or _MOTTO.fullmatch(row.text):
            return marked or has_card or card_goes_on
        if marked and not below and not row.opens_paragraph and _QUOTATION.fullmatch(row.text):
            return any(earlier.name for earlier in so_far)
        if row.kind is Kind.FRAGMENT and not cards.lower_case_words(row.text):
            return marked or has_card or card_goes_on or not row.opens_paragraph
        if story.could_go_on_with(row.text):
            return False
        if row.kind is Kind.FRAGMENT and card_goes_on:
            return True
        return not row.opens_paragraph and (marked or has_card or row.kind is Kind.FRAGMENT)

    def _is_sure(
        self, rows: list[Row], story: Story, *, marked: bool, is_last: bool
    ) -> bool | None:
        """True for a signature, False for what is probably one, None for story."""
        first = rows[0]
        if self._is_own_card(rows, story):
            return True
        if first.kind in _SOFTWARE:
            return _software_verdict(first, story, marked=marked, is_last=is_last)
        if (name := _signer(rows)) and self.writer.may_be_called(name.rstrip(".!")):
            return self._own_name_verdict(rows, name, story, marked=marked, is_last=is_last)
        if not is_last or not (story or marked) or story.has_character(name):
            return None
        if not marked and story.shows_a_document:
            return None
        if story and all(self._was_seen(row) or row.kind is Kind.RULE for row in rows):
            return True if marked or name or len(rows) > 1 else None
        has_contact = any(row.kind is Kind.CONTACT for row in rows)
        if marked:
            if has_contact and (first.in_box or len(rows) > 1):
                return first.in_box or not story.shows_a_document
            return False if story and not story.last_line.endswith(":") else None
        if cards.is_register_entry(first.text):
            return True
        if first.kind is not Kind.CLOSING:
            has_job = any(row.kind is Kind.JOB for row in rows)
            return False if name and has_job and has_contact else None
        return False if has_contact or self._is_likely_theirs(rows, name) else None

    def _is_own_card(self, rows: list[Row], story: Story) -> bool:
        """Whether contact details come with the writer's name or address, or a register entry."""
        contacts = [row.text.lower() for row in rows if _has_contact(row)]
        names = [row.name for row in rows if row.name and self.writer.may_be_called(row.name)]
        if contacts and any(not story.has_character(name) for name in names):
            return True
        if len(rows) < 2 or story.leads_on:
            return False
        return any(address in text for address in self.writer.addresses for text in contacts) or (
            len(contacts) > 1
            and any(map(cards.is_register_entry, contacts))
            and not story.shows_a_document
        )

    def _own_name_verdict(
        self, rows: list[Row], name: str, story: Story, *, marked: bool, is_last: bool
    ) -> bool | None:
        first = rows[0]
        signed_off = first.kind is Kind.CLOSING
        has_card = any(map(_is_card, rows))
        if story.has_character(name) and not first.in_box:
            is_framed = (signed_off or has_card) and is_last and not story.shows_a_document
            return (has_card or _is_formal(first)) or None if is_framed else None
        if marked or (signed_off and has_card):
            return True if story or has_card or first.under_delimiter else None
        if not is_last:
            return None
        if signed_off:
            return True
        if not story or _CASTS.fullmatch(story.last_line):
            # Someone may be naming a character after themselves.
            return False if has_card and self.writer.is_called(name) else None
        if has_card:
            return self.writer.is_called(name)
        is_continued = story.leads_on and (story.last_line[-1] == ":" or not first.opens_paragraph)
        is_listed = first.text[0] in "-–—" and story.last_line[:1] == first.text[0]
        return None if is_continued or is_listed else self.writer.is_called(name)

    def _is_likely_theirs(self, rows: list[Row], name: str) -> bool:
        """Whether a closing with no name, or one that we don't know, is still the writer's."""
        if not _is_formal(rows[0]) or (not name and any(r.kind is Kind.FRAGMENT for r in rows)):
            return False
        if self.writer.words:
            return " " not in name  # A pet name. Another person's whole name is a character's.
        # Of a sender without a name we know too little to cut more than "Cheers, Jens".
        return bool(name) and (bool(rows[0].name) or not rows[1].opens_paragraph)


def _starts_another(row: Row, so_far: list[Row]) -> bool:
    """Whether a row begins a signature of its own, which must be judged apart."""
    last = next(earlier for earlier in reversed(so_far) if earlier.kind is not Kind.RULE)
    if so_far[0].kind in _SOFTWARE:
        is_its_link = row.kind is Kind.CONTACT and not row.opens_paragraph
        return row.kind not in (*_SOFTWARE, Kind.RULE) and not is_its_link
    if last.kind is Kind.CLOSING and not last.name:
        return False
    if row.kind is Kind.NAME:
        return row.opens_paragraph or row.under_delimiter or last.kind is not Kind.JOB
    return row.kind is Kind.CLOSING


def _has_contact(row: Row) -> bool:
    return row.kind is Kind.CONTACT or (bool(row.name) and cards.is_contact(row.text))


def _is_card(row: Row) -> bool:
    return row.kind in _CARD or _has_contact(row) or (bool(row.name) and cards.is_job(row.text))


def _is_formal(row: Row) -> bool:
    closing = closings.closing(row.text)
    return closing is not None and closing.is_formal


def _closes(first: Row, following: Row | None, story: Story) -> bool:
    """Whether a closing with no name on its line is a sign-off, not a reply such as "Thanks!"."""
    signed_below = following is not None and following.kind is Kind.NAME
    if not story:
        return _is_formal(first) and signed_below and not first.text.endswith("!")
    if first.text.endswith("!") or not _is_formal(first):
        return (
            following is not None
            and signed_below
            and (first.text.endswith(",") or not following.opens_paragraph)
        )
    return True


def _signer(rows: list[Row]) -> str:
    """The name that a block is signed with, whoever's it is."""
    for row in rows[:3]:
        if row.name:
            return row.name
        if row.kind is Kind.FRAGMENT:
            return row.text if closings.could_be_a_name(row.text.title()) else ""
    return ""


def _software_verdict(first: Row, story: Story, *, marked: bool, is_last: bool) -> bool | None:
    if marked or not story:
        return marked or first.kind is Kind.TAGLINE
    if first.kind is Kind.TAGLINE:
        return is_last or None
    return not story.shows_a_document if is_last and not story.last_line.endswith(":") else None
