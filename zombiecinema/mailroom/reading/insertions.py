"""Finds what a writer typed into the quoted mail itself, where no quote mark sets it apart."""

import re
from itertools import groupby

from zombiecinema.mailroom.reading import boilerplate
from zombiecinema.mailroom.reading.lines import BLANK, COMMAND, Line, unquoted
from zombiecinema.mailroom.reading.marker import begins_with_marker
from zombiecinema.mailroom.reading.sent import LINK, Sent, words
from zombiecinema.mailroom.reading.vocabulary import POINTS_BELOW

_STRAY_FIELD = re.compile(r"\W*(?:Importance|Priority|Priorität|Wichtigkeit|Sensitivity|Cc)\W*:")


def in_unprefixed(history: list[Line], sent: Sent, above: list[Line]) -> list[list[Line]]:
    """Inline and bottom replies in Outlook's style. Only the text we sent can reveal them."""
    if not sent:
        return []
    start = next((i for i, line in enumerate(history) if begins_with_marker(line.text)), 0)
    history = history[start:]
    worded = [words(line.text) for line in history]
    if not any(sent.is_quoted_by(passage) for passage in worded):
        return []
    end = _end_of_ours(history, worded, sent)
    expected = not above or any(POINTS_BELOW.search(line.text) for line in above[:20])
    inline = _foreign(history[:end], worded[:end], sent, expected=expected)
    return [*inline, history[end:]]


def in_quotes(quoted: list[Line], sent: Sent) -> list[list[Line]]:
    """Sentences in the quote that we never sent."""
    worded = [words(line.text) for line in quoted] if sent else []
    if any(line.depth > 2 for line in quoted) or not sent.holds([w for ws in worded for w in ws]):
        return []
    if not sent:
        return []
    lines = [_without_our_start(unquoted(line), sent) for line in quoted]
    return _foreign(lines, [words(line.text) for line in lines], sent, expected=False)


def _without_our_start(line: Line, sent: Sent) -> Line:
    """What a writer typed on at the end of a sentence of ours; otherwise the whole line."""
    for gap in reversed(list(re.finditer(r"(?<=[.!?]) ", line.text[:1000]))):
        ours, rest = words(line.text[: gap.start()]), line.text[gap.end() :]
        if len(ours) > 2 and sent.share(ours) == 1 and not sent.holds(words(rest)):
            return line._replace(source=rest, text=rest)
    return line


def above_marker(gap: list[Line]) -> list[list[Line]]:
    """Some take "reply above this line" at its word, and write inside the quote."""
    paragraphs = (list(run) for worded, run in groupby(gap, lambda line: bool(line.text)) if worded)
    typed = [
        line
        for paragraph in paragraphs
        if not _is_gateways(paragraph)
        for line in (*map(unquoted, paragraph), BLANK)
    ]
    return [typed] if typed else []


def _is_gateways(lines: list[Line]) -> bool:
    text = " ".join(line.text for line in lines)
    return not words(text) or boilerplate.is_warning(text) or bool(_STRAY_FIELD.match(text))


def _end_of_ours(history: list[Line], worded: list[list[str]], sent: Sent) -> int:
    """The index after our last line; the length of the history if that line isn't there."""
    end = len(history)
    recent: list[str] = []
    for index, passage in enumerate(worded):
        if passage:
            recent = (recent + passage)[-len(sent.ending) :]
            end = index + 1 if recent == sent.ending else end
    while end < len(history) and not worded[end] and not _is_emoji(history[end].text):
        end += 1
    # What is left of a link that the client wrapped.
    while end < len(history) and LINK.search(history[end - 1].text) and _is_fragment(history[end]):
        end += 1
    return end


def _is_emoji(text: str) -> bool:
    return any(character >= "\u2600" for character in text)


def _is_fragment(line: Line) -> bool:
    return bool(line.text) and " " not in line.text and not COMMAND.match(line.text)


def _foreign(
    history: list[Line], worded: list[list[str]], sent: Sent, *, expected: bool
) -> list[list[Line]]:
    """The runs of lines that are not ours.

    Our HTML may have a few words that our plain text lacks, so unless an inline reply is
    expected, a run must read like a sentence.
    """
    filled = [index for index, passage in enumerate(worded) if passage]
    foreign: dict[int, bool] = {}
    for position, index in enumerate(filled):
        before = worded[filled[position - 1]][-1:] if position else []
        after = worded[filled[position + 1]][:1] if position + 1 < len(filled) else []
        foreign[index] = _is_foreign(history[index], worded[index], before, after, sent)
    found = []
    for is_foreign, group in groupby(filled, key=foreign.__getitem__):
        run = list(group)
        new_words = sent.new_words([word for index in run for word in worded[index]])
        has_sentence = any(history[i].text.rstrip("*\"'”“»«)").endswith(tuple(".!?…")) for i in run)
        has_command = any(COMMAND.match(history[index].text) for index in run)
        if (
            is_foreign
            and not _is_gateways([history[index] for index in run])
            and ((expected and (new_words or has_command)) or (new_words >= 3 and has_sentence))
        ):
            found.append([*history[run[0] : run[-1] + 1], BLANK])
    return found


def _is_foreign(
    line: Line, passage: list[str], before: list[str], after: list[str], sent: Sent
) -> bool:
    if line.depth or LINK.search(line.text) or begins_with_marker(line.text):
        return False
    if " " not in line.text and any(mark in line.text for mark in "%&=@>"):
        return False  # A piece of a wrapped link.
    if not sent.holds(passage):
        return True
    # Our mail lists the very commands that a writer types; only their neighbours differ.
    fits = any(sent.share(pair) for pair in (before + passage[:1], passage[-1:] + after))
    return bool(COMMAND.match(line.text)) and len(passage) <= 3 and not fits
