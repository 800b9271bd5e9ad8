"""Finds the sentences of a reply that answer ahead, give an order, or take either back."""

import re
from dataclasses import replace

from games import lexicon
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.language import ahead_phrases as phrases
from games.language.parse import Part
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.rules.state import Orders, Owed

LONGEST_SENTENCE = 200
# Only the sentences at either end of a message are looked at.
MOST_SENTENCES = 6
SENTENCE = re.compile(r"[^\s.!?…][^\n.!?…]*[.!?…]*[\"”“»«’)*_]*")
QUOTE = re.compile(r"[\"“”„»«]")
BETWEEN = re.compile(rf"[,;]? {lexicon.either('and')} |[,;] ")
CLAUSES = re.compile(r"[,;:] | [-–—] ")
MARKS = "*_ \t.!?…()"
ANSWERS = {Meaning.ACCEPT: Verb.ACCEPT, Meaning.BACK_DOWN: Verb.BACKDOWN}
SIDES = {Meaning.ALLY: Verb.ALLY, Meaning.SUPPORT: Verb.SUPPORT}
THINGS = {
    Verb.NEXT: (Owed.FRAME,),
    Verb.IFWIN: (Owed.NARRATE,),
    Verb.AHEAD: (Owed.ANSWER, Owed.SIDE),
}


def split_off(message: Proposal, text: str) -> tuple[str, list[Part]]:
    """Returns the text without those sentences, and them as commands."""
    parts: list[Part] = []
    found = list(SENTENCE.finditer(text))
    ends = {each.start(): each for each in found[:MOST_SENTENCES] + found[-MOST_SENTENCES:]}
    for sentence in reversed(ends.values()):
        before, after = text[: sentence.start()], text[sentence.end() :]
        line = before.rpartition("\n")[2]
        is_spoken = len(QUOTE.findall(line)) % 2 or line.lstrip().startswith(">")
        if is_spoken or len(sentence[0]) > LONGEST_SENTENCE or QUOTE.search(sentence[0][1:-1]):
            continue
        apart = not after.strip() or not (line.strip() or after.partition("\n")[0].strip())
        said, left = _said(message, sentence[0], apart)
        if said:
            parts, text = said + parts, (before + left if left else before.rstrip(" ")) + after
    return (re.sub(r"\n{3,}", "\n\n", text).strip() if parts else text), parts


def has_given(message: Proposal, verb: Verb) -> bool:
    """Whether something that this command gives is waiting to be played for the player."""
    if verb is Verb.ORDER:
        return message.state.seat(message.me).orders != Orders()
    return any(message.state.given_ahead(message.me, kind) for kind in THINGS[verb])


def _said(message: Proposal, sentence: str, apart: bool) -> tuple[list[Part], str]:
    """Returns a sentence's commands, and what else it says. `apart`: it stands last or alone."""
    words = " ".join(sentence.strip(MARKS).split())
    if about := _about_what_is_given(message, words, "?" in sentence):
        return about, ""
    if "?" in sentence:
        return [], ""
    for cut in BETWEEN.finditer(words):
        first = _for_the_scene(message, words[: cut.start()], apart)
        if first and (second := _for_the_scene(message, words[cut.end() :], apart)):
            return [first, second], ""
    if part := _for_the_scene(message, words, apart) or _order(message, words):
        return [part], ""
    orders = {clause: _order(message, clause) for clause in CLAUSES.split(words)}
    left = [clause for clause, order in orders.items() if not order and _bare(clause)]
    # A word to the table would end an absence.
    is_away = message.state.seat(message.me).away
    return list(filter(None, orders.values())), "" if is_away or not left else f"{', '.join(left)}."


def _about_what_is_given(message: Proposal, words: str, is_question: bool) -> list[Part]:
    """Reads a sentence that takes back what was given ahead, or asks about it."""
    things = [
        Verb(key) for key in phrases.keys_of("things") if phrases.first(f"things.{key}", words)
    ]
    given = [verb for verb in things if has_given(message, verb)]
    asks = phrases.first("asking", words, r"^(?:\w+ ){0,3}{}\b")
    if asks and (Verb.ORDER in things or given or phrases.first("anything", words)):
        return [Part(Verb.AHEAD)]
    if is_question or not phrases.first("undoing", words):
        return []
    # "Clear my orders" is meant for us even if there are none.
    return [Part(verb, "clear") for verb in things if verb in given or verb is Verb.ORDER]


def _bare(words: str) -> str:
    """Returns the words without the fillers around them."""
    for form in (r"{}(?:[,:]? (?P<rest>.+))?", r"(?P<rest>.+?),? {}"):
        while words and (found := phrases.whole("filler", words, form)):
            words = found["rest"] or ""
    return words


def _order(message: Proposal, words: str) -> Part | None:
    if found := phrases.whole("support", _bare(words)):
        who = _seat_of(message, found["who"])
        return Part(Verb.ORDER, f"{Verb.SUPPORT} {who}") if who else None
    named = [key for key in phrases.keys_of("orders") if phrases.first(f"orders.{key}", words)]
    # Once the film runs, "pass for me" answers the open question and no later one.
    is_for_good = phrases.first("always", words) or (
        not message.state.turn and phrases.first("for_me", words)
    )
    if len(named) != 1 or not (is_for_good or named == ["norescue"]):
        return None
    for key in ("always", "for_me", f"orders.{named[0]}", "small"):
        words = phrases.without(key, words)
    return None if re.search(r"\w", words) else Part(Verb.ORDER, named[0])


def _for_the_scene(message: Proposal, words: str, apart: bool) -> Part | None:
    if not (message.state.scene or message.moment.asks(Owed.FRAME)):
        return None
    words = _bare(words)
    for form in (r"{}(?:[,:]| [-–—])? (?P<rest>.+)", r"(?P<rest>.+?),? {}"):
        if found := phrases.whole("challenged", words, form):
            return _answer(message, _bare(found["rest"]), found.groupdict().get("who") or "")
        if found := phrases.whole("conflict", words, form):
            return _side(message, found["rest"]) or _answer(message, found["rest"], "")
    asked = message.state.conflict or message.moment.asks(Owed.SIDE) or message.moment.asking
    is_side = not asked and phrases.whole("side", words)
    return _side(message, words) if is_side and (apart or has_given(message, Verb.AHEAD)) else None


def _answer(message: Proposal, words: str, challenger: str) -> Part | None:
    names_one = challenger and not phrases.whole("anyone", challenger)
    who = _seat_of(message, challenger) if names_one else ""
    if names_one and not who:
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
