"""Finds what a reply gives ahead in plain words, and spells it as commands."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from games import lexicon
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.language.parse import Part
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.rules.state import Owed

LONGEST_SENTENCE = 160
# Only the sentences at either end of a message are looked at.
MOST_SENTENCES = 6
SHORTEST_NARRATION = 8
SENTENCE = re.compile(r"[^\s.!?…][^\n.!?…]*[.!?…]*[\"”“»«’)*_]*")
QUOTE = re.compile(r"[\"“”„»«]")
BETWEEN = re.compile(rf"[,;]? {lexicon.either('and')} |[,;] ")
MARKS = "*_ \t"
ANSWERS = {Meaning.ACCEPT: Verb.ACCEPT, Meaning.BACK_DOWN: Verb.BACKDOWN}
SIDES = {Meaning.ALLY: Verb.ALLY, Meaning.SUPPORT: Verb.SUPPORT}


def split_off(message: Proposal, text: str) -> tuple[str, list[Part]]:
    """Returns the text without what it gives ahead, and that as commands."""
    text, worded = _split_off_words(message, text)
    parts: list[Part] = []
    found = list(SENTENCE.finditer(text))
    ends = {each.start(): each for each in found[:MOST_SENTENCES] + found[-MOST_SENTENCES:]}
    for sentence in reversed(ends.values()):
        before, after = text[: sentence.start()], text[sentence.end() :]
        line = before.rpartition("\n")[2]
        is_spoken = len(QUOTE.findall(line)) % 2 or line.lstrip().startswith(">")
        apart = not after.strip() or not (line.strip() or after.partition("\n")[0].strip())
        if not is_spoken and (said := _said(message, sentence[0], apart)):
            parts, text = said + parts, before.rstrip(" ") + after
    return (re.sub(r"\n{3,}", "\n\n", text).strip() if parts else text), parts + worded


@cache
def _patterns(key: str, form: str = "{}", table: str = "") -> list[re.Pattern[str]]:
    books = [book[table] if table else book for book in lexicon.read("ahead").values()]
    sources = (form.replace("{}", f"(?:{each})") for book in books for each in book[key])
    return [re.compile(source, re.I | re.M) for source in sources]


def _whole(key: str, words: str, form: str = "{}", table: str = "") -> re.Match[str] | None:
    return next(filter(None, (each.fullmatch(words) for each in _patterns(key, form, table))), None)


def _split_off_words(message: Proposal, text: str) -> tuple[str, list[Part]]:
    """Cuts off a framing and a narration, each from its heading to the next or to the end."""
    headings = sorted(_headings(message, text), key=lambda each: each[0].start())
    ends = [heading.start() for heading, _verb in headings] + [len(text)]
    parts = [
        Part(verb, text=text[heading.end() : end].strip())
        for (heading, verb), end in zip(headings, ends[1:], strict=True)
    ]
    return (text[: ends[0]].strip() if parts else text), parts


def _headings(message: Proposal, text: str) -> Iterator[tuple[re.Match[str], Verb]]:
    heading = r"^[*_ \t“\"„]*{}[*_ ]*(?::[*_”\"“]*|[ ][-–—]|$)"
    if found := _first("next", heading, text):
        yield found, Verb.NEXT
    if _first("iflose", r"\b{}\b", text):
        return
    found, in_conflict = _first("ifwin", heading, text), message.state.conflict
    if in_conflict and not found:
        found = _first("ifwin", r"(?:^|(?<=[.!] )){}[,:]", text)
        if found and len(text[found.end() :].split(maxsplit=20)) < SHORTEST_NARRATION:
            return
    # Directly under a challenge, it is what is at stake.
    if found and (in_conflict or text[: found.start()].endswith("\n\n")):
        yield found, Verb.IFWIN


def _first(key: str, form: str, text: str) -> re.Match[str] | None:
    return next(filter(None, (each.search(text) for each in _patterns(key, form))), None)


def _said(message: Proposal, sentence: str, apart: bool) -> list[Part]:
    """Returns what one sentence gives ahead. `apart`: it stands last, or on a line of its own."""
    if len(sentence) > LONGEST_SENTENCE or "?" in sentence or QUOTE.search(sentence[1:-1]):
        return []
    words = " ".join(sentence.strip(MARKS + ".!…()").split())
    for cut in BETWEEN.finditer(words):
        first = _one(message, words[: cut.start()], apart)
        if first and (second := _one(message, words[cut.end() :], apart)):
            return [first, second]
    return [part] if (part := _one(message, words, apart)) else []


def _one(message: Proposal, words: str, apart: bool) -> Part | None:
    for form in (r"{}[,:]? (?P<rest>.+)", r"(?P<rest>.+?),? {}"):
        while found := _whole("filler", words, form):
            words = found["rest"]
    if apart and (part := _fixed_phrase(message, words)):
        return part
    if not (message.state.scene or message.moment.asks(Owed.FRAME)):
        return None
    for form in (r"{}(?:[,:]| [-–—])? (?P<rest>.+)", r"(?P<rest>.+?),? {}"):
        if found := _whole("challenged", words, form):
            return _answer(message, found["rest"], found.groupdict().get("who") or "")
        if found := _whole("conflict", words, form):
            return _side(message, found["rest"]) or _answer(message, found["rest"], "")
    asked = message.state.conflict or message.moment.asks(Owed.SIDE) or message.moment.asking
    return _side(message, words) if apart and not asked and _whole("side", words) else None


def _fixed_phrase(message: Proposal, words: str) -> Part | None:
    """Reads a standing order, or the taking back of something that was given ahead."""
    english = lexicon.read("ahead")["en"]
    for order in english["orders"]:
        if found := _whole(order, words, table="orders"):
            who = found.groupdict().get("who")
            is_known = not who or _seat_of(message, who)
            return Part(Verb.ORDER, join(order, who or "", between=" ")) if is_known else None
    verbs = (verb for verb in english["withdrawals"] if _whole(verb, words, table="withdrawals"))
    return next((Part(Verb(verb), "clear") for verb in verbs), None)


def _answer(message: Proposal, words: str, challenger: str) -> Part | None:
    who = ""
    if challenger and not _whole("anyone", challenger):
        if not (who := _seat_of(message, challenger)):
            return None
    sense = understand(words, _situation(message, Owed.ANSWER))
    if sense.meaning not in ANSWERS or sense.story or sense.limit:
        return None
    return Part(Verb.AHEAD, join(ANSWERS[sense.meaning], who, between=" "))


def _side(message: Proposal, words: str) -> Part | None:
    others = tuple(seat for seat in message.state.numbers if seat != message.me)
    sense = understand(words, replace(_situation(message, Owed.SIDE), rivals=others))
    if sense.story or sense.limit:
        return None
    if sense.meaning is Meaning.PASS:
        return Part(Verb.AHEAD, Verb.PASS)
    # Nobody can be asked back about a side that is not due, so the one without risk is taken.
    verb = Verb.SUPPORT if sense.doubt is Doubt.ALLY_OR_SUPPORT else SIDES.get(sense.meaning)
    return Part(Verb.AHEAD, f"{verb} {sense.who}") if verb and sense.who else None


def _situation(message: Proposal, asked: Owed) -> Situation:
    return Situation(names=message.names, me=message.me, asked=(asked,), sealed=False)


def _seat_of(message: Proposal, name: str) -> str:
    """Returns the number of the seat that these words name, and do no more than name."""
    try:
        seat, rest = message.names.find(name)
    except Problem:
        return ""
    return "" if rest else str(seat)
