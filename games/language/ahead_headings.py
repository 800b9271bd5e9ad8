"""Finds a framing or a narration under a heading such as "If I win:"."""

import re
from collections.abc import Iterator

from games.door.proposal import Proposal
from games.language import ahead_phrases as phrases
from games.language.parse import Part
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.rules.state import Owed

SHORTEST_NARRATION = 8
# With fewer words before them, "If I win: … If I lose: …" are a challenge's stakes.
SHORTEST_STAKES = 10
OPENING = r"(?:^|(?<=[.!?] ))[*_ \t]*"
AROUND = r"[^\n.!?:\"“”„]{0,40}"
# A sentence that ends in a colon; a line of the phrase alone; a phrase that a comma follows.
BEFORE_COLON = rf"{OPENING}{AROUND}\b{{}}\b{AROUND}:[*_]*"
ALONE = r"^[*_ \t“\"„]*{}[*_ ]*(?::?[*_”\"“]*$|:[”\"“]|[ ][-–—])"
BEFORE_COMMA = rf"{OPENING}(?:\w{{3}} )?{{}}[,:]"
LINE_HEADING = r"^[*_ \t]*{}[*_ ]*(?::[*_]*|[ ][-–—]|\.?$)"
ONLY_A_QUESTION = re.compile(r"[^.!?]*\?\W*")
VERBS = {"next": Verb.NEXT, "ifwin": Verb.IFWIN}


def split_off(message: Proposal, text: str) -> tuple[str, list[Part], str]:
    """Returns the text for the present, what is written ahead, and any words for a defeat."""
    headings = sorted(_headings(message, text), key=lambda each: each[0].start())
    if not any(key in VERBS for _heading, key in headings):
        return text, [], ""
    ends = [heading.start() for heading, _key in headings] + [len(text)]
    now, parts, unusable = text[: ends[0]].strip(), [], ""
    for (heading, key), end in zip(headings, ends[1:], strict=True):
        words = text[heading.end() : end].strip()
        if key == "now":
            now = join(now, words)
        elif key == "iflose":
            unusable = text[heading.start() : end].strip()
        elif words or end == len(text):
            parts.append(Part(VERBS[key], text=words))
    return now, parts, unusable


def _headings(message: Proposal, text: str) -> Iterator[tuple[re.Match[str], str]]:
    is_asked = message.moment.asks(Owed.FRAME) and message.owes(Owed.FRAME)
    framing = phrases.first("next", text, ALONE) if is_asked else _heading("next", text)
    if not (framing or is_asked):
        framing = _coming_scene(message, text)
    if framing:
        yield framing, "next"
    win, defeat = _win(message, text), phrases.first("iflose", text, BEFORE_COMMA)
    if win and not (framing and framing.start() == win.start()):
        yield win, "ifwin"
    if win and defeat:
        yield defeat, "iflose"
    if (framing or win) and (now := _heading("now", text)):
        yield now, "now"


def _heading(key: str, text: str) -> re.Match[str] | None:
    return phrases.first(key, text, ALONE) or phrases.first(key, text, BEFORE_COLON)


def _coming_scene(message: Proposal, text: str) -> re.Match[str] | None:
    """Finds "Next scene:" in a reply of the player whose scene that is."""
    state, found = message.state, phrases.first("coming", text, LINE_HEADING)
    if not found or not (words := text[found.end() :].strip()) or ONLY_A_QUESTION.fullmatch(words):
        return None
    coming = state.clockwise(state.active)[1] if state.turn else state.marker
    return found if coming == message.me or message.owes(Owed.FRAME) else None


def _win(message: Proposal, text: str) -> re.Match[str] | None:
    found, clash = _heading("ifwin", text), message.state.conflict
    if clash and clash.decided and message.owes(Owed.NARRATE):
        return None
    if clash and not found:
        found = phrases.first("ifwin", text, BEFORE_COMMA)
        is_long = found and len(text[found.end() :].split(maxsplit=20)) >= SHORTEST_NARRATION
        return found if is_long else None
    if clash or not found:
        return found
    # Beside a challenge, it may be what is at stake.
    before = text[: found.start()]
    has_stakes = len(before.split(maxsplit=20)) >= SHORTEST_STAKES
    is_apart = before.endswith("\n\n") and (has_stakes or not phrases.first("iflose", text))
    return found if is_apart else None
