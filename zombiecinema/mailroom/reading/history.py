"""Tells quoted history from what is new.

The evidence, best first: our marker, the words we sent, the client's HTML, an opener.
A quote without any is the writer's own.
"""

import re
from bisect import bisect_left

from zombiecinema.mailroom.reading import insertions, openers, signatures, spills
from zombiecinema.mailroom.reading.lines import BLANK, Line, Role, line
from zombiecinema.mailroom.reading.marker import NAME, PREVIEW, begins_with_marker
from zombiecinema.mailroom.reading.openers import Opener, Proof
from zombiecinema.mailroom.reading.sent import Sent, words
from zombiecinema.mailroom.reading.writer import Writer

_KEYED = re.compile(r"\+\w+@")


def new_lines(
    lines: list[Line],
    sent: Sent,
    parties: list[str],
    writer: Writer | None = None,
    cuts: signatures.Cuts | None = None,
) -> list[Line]:
    """The lines that are neither history nor signature. `parties` are the mail's addresses."""
    body = _Body(_without_previews(lines, sent), sent, parties, writer or Writer())
    passages, unprefixed = body.passages()
    kept = signatures.strip(passages, writer, cuts)
    if unprefixed is not None:
        found = insertions.in_unprefixed(body.without_openers(unprefixed), sent, above=kept)
    else:
        found = insertions.in_quotes(body.our_quote(), sent)
    if found := [*insertions.above_marker(body.before_marker()), *found]:
        kept += signatures.strip(found, writer, cuts, above=kept)
    return kept


def _without_previews(lines: list[Line], sent: Sent) -> list[Line]:
    """The lines without the inbox preview above each marker."""
    lines = lines.copy()
    worded = [index for index, current in enumerate(lines) if current.text]
    start = 0
    for position, index in enumerate(worded):
        if begins_with_marker(lines[index].text):
            _blank_preview(lines, worded[start:position], sent)
            start = position + 1
    return lines


def _blank_preview(lines: list[Line], above: list[int], sent: Sent) -> None:
    """It may be wrapped, and the reply may stand between it and the marker."""
    candidates = [above[-1:], above[-2:]] if above else []
    candidates += [[index] for index in reversed(above[:-1]) if sent]
    for rank, indexes in enumerate(candidates):
        preview = PREVIEW.search(" ".join(lines[i].text for i in indexes))
        if not preview or lines[indexes[0]].depth != lines[indexes[-1]].depth:
            continue
        if rank and sent and sent.share(words(preview[0])) < 1:
            continue
        for i in indexes:
            before = lines[i].text[: preview.start()].rstrip() if i == indexes[0] else ""
            lines[i] = lines[i]._replace(source="> " * lines[i].depth + before, text=before)
        return


class _Body:
    def __init__(self, lines: list[Line], sent: Sent, parties: list[str], writer: Writer) -> None:
        self.lines = lines
        self.sent = sent
        # Without the "+key": a client quotes our From address, and replies to our Reply-To.
        self.parties = [NAME.lower(), *(re.sub(r"\+[^@]*", "", party) for party in parties)]
        self.parties += [name.lower() for name in writer.names if " " in name]
        # The history of such a mail names us or the writer. Any other mail in it is fiction.
        self.answers_us = bool(sent) or any(_KEYED.search(party) for party in parties)
        self.worded = [index for index, line in enumerate(lines) if line.text]
        self.markers = [index for index in self.worded if begins_with_marker(lines[index].text)]
        self.last_unquoted = max((i for i in self.worded if not lines[i].depth), default=-1)
        self.openers = {o.start: o for o in openers.find(lines) if self._is_real(o)}
        self.has_anchor = bool(self.markers or self.openers)
        self.quoted_history: list[int] = []  # Filled in by `passages`.

    def passages(self) -> tuple[list[list[Line]], int | None]:
        """The new text between quotes, and where history without quote marks starts, if it does."""
        passages: list[list[Line]] = [[]]
        history: list[Line] = []  # The latest quote that was history.
        announced = False
        index = 0
        while index < len(self.lines):
            current = self.lines[index]
            if current.depth:
                end = self._end_of_quote(index)
                quote = self.lines[index:end]
                if announced or self._is_history(index, end, history, passages[-1]):
                    history = quote if any(line.text for line in quote) else history
                    announced = announced and history is not quote
                    self.quoted_history += range(index, end)
                    passages.append([])
                else:
                    passages[-1] += quote
                index = end
            elif opener := self.openers.get(index):
                passages[-1].append(line(opener.typed_before, exact=current.exact))
                if not self._quote_follows(opener):
                    return passages, index
                announced = True
                index = opener.end
            elif begins_with_marker(current.text):
                return passages, index
            else:
                under_history = history and not passages[-1]
                if not (under_history and spills.is_spill(self.lines, index, self.sent)):
                    passages[-1].append(current)
                index += 1
        return passages, None

    def without_openers(self, start: int) -> list[Line]:
        lines = self.lines.copy()
        for opener in self.openers.values():
            lines[opener.start : opener.end] = [BLANK] * (opener.end - opener.start)
        return lines[start:]

    def before_marker(self) -> list[Line]:
        """What stands between our marker and the opener above it, where we sent nothing."""
        if not self.markers or self.lines[marker := self.markers[0]].depth > 1:
            return []
        ends = [opener.end for opener in self.openers.values() if opener.end <= marker]
        if len(ends) > 1:
            return []
        gap = range(ends[0] if ends else 0, marker)
        if self.lines[marker].depth or not ends:
            return [self.lines[index] for index in self.quoted_history if index in gap]
        return self.lines[gap.start : marker]

    def our_quote(self) -> list[Line]:
        """The quoted lines from our marker on, unless they are part of someone's earlier reply."""
        if len(self.openers) > 1 or any(self.lines[index].depth > 1 for index in self.markers):
            return []
        start = self.markers[0] if self.markers else 0
        lines = self.without_openers(0)
        return [lines[index] for index in self.quoted_history if index >= start]

    def _next_worded(self, index: int, count: int = 1) -> list[Line]:
        first = bisect_left(self.worded, index)
        return [self.lines[i] for i in self.worded[first : first + count]]

    def _quote_follows(self, opener: Opener) -> bool:
        return any(line.depth for line in self._next_worded(opener.end))

    def _is_real(self, opener: Opener) -> bool:
        following = self._next_worded(opener.end, 3)
        if following and begins_with_marker(following[0].text):
            return True
        quoted = self._quote_follows(opener)
        convincing = (
            opener.needs is Proof.NOTHING
            or (opener.needs is Proof.QUOTE_FOLLOWS and quoted)
            or (
                opener.needs is Proof.QUOTE_ENDS_THE_MAIL
                and quoted
                and self.last_unquoted < opener.end
            )
        )
        names_us = any(party in opener.text.lower() for party in self.parties)
        if names_us and (convincing or "\n" in opener.text):
            return True
        alike = (line.text[:200] for line in following if line.depth == following[0].depth)
        passage = words(" ".join(alike)) if self.sent else []
        is_ours = self.sent.is_quoted_by(passage)
        if self.markers:
            # We know where our mail is, so a letter elsewhere is part of the story.
            return convincing and is_ours and opener.start > self.markers[0]
        is_cited = following and following[0].role is Role.CITATION
        if is_ours or (is_cited and (names_us or not self.answers_us)):
            return convincing or "@" in opener.text or NAME in opener.text
        return convincing and not self.answers_us

    def _end_of_quote(self, start: int) -> int:
        end = start + 1
        while end < len(self.lines) and self.lines[end].depth:
            end += 1
        return end

    def _is_history(self, start: int, end: int, history: list[Line], since: list[Line]) -> bool:
        quote = self.lines[start:end]
        if any(
            i in self.openers or begins_with_marker(self.lines[i].text) for i in range(start, end)
        ):
            return True
        cited = any(line.role is Role.CITATION for line in quote)
        passage = words(" ".join(line.text for line in quote)) if self.sent else []
        if not history:
            # Above the history, even our words were put there by the writer.
            is_ours = self.sent.is_quoted_by(passage)
            is_theirs = self.sent or (self.answers_us and _last_worded(since))
            return not self.has_anchor and (is_ours or (cited and not is_theirs))
        if self.sent:
            return self.sent.holds(passage) or self._abuts_history(start, since)
        return cited or self._resumes(end, history, since)

    def _abuts_history(self, start: int, since: list[Line]) -> bool:
        return start > self.last_unquoted and not _last_worded(since)

    def _resumes(self, end: int, history: list[Line], since: list[Line]) -> bool:
        """Whether a quote below the history is more of it, when we lack the text to compare."""
        if not (last := _last_worded(since)):
            return True
        if history[0].role is Role.CITATION:
            return False
        introduced = last.endswith(":") and end <= self.last_unquoted
        return not introduced and not _ends_like_a_mail(history)


def _last_worded(lines: list[Line]) -> str:
    return next((line.text for line in reversed(lines) if line.text), "")


def _ends_like_a_mail(quote: list[Line]) -> bool:
    """Whether a quote runs down to a footer, so that nothing of that mail can follow."""
    ending = [line.text for line in quote[-12:] if line.text]
    return "--" in ending[:-1] and any("://" in text for text in ending[-3:])
