"""Finds the sentences of a reply that answer ahead, give an order, or take either back."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from games.door.problem import Problem
from games.door.proposal import Proposal
from games.language import ahead_phrases as phrases
from games.language import ahead_remarks as remarks
from games.language.parse import Part
from games.language.plain.sense import Doubt, Meaning, Sense, Situation
from games.language.plain.understand import understand
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb
from games.rules.state import Orders, Owed

LONGEST_SENTENCE = 240
LONGEST_REMARK = 120
MOST_WORDS_FOR_A_PERSON = 4
# Stands for an answer or a side about somebody whom we can't identify.
NAMELESS = Part(Verb.AHEAD, "?")
# Only the sentences at either end of a message are looked at.
MOST_SENTENCES = 6
SENTENCE = re.compile(r"[^\s.!?…][^\n.!?…]*[.!?…]*[\"”“»«’)*_]*")
QUOTE = re.compile(r"[\"“”„»«]")
# A sentence is cut into clauses at its first so many joints.
MOST_JOINTS = 8
PUNCTUATION = r"[,;:] | [-–—] |[–—]| ?[()] ?"
MARKS = "*_ \t.!?…()"
ANSWERS = {Meaning.ACCEPT: Verb.ACCEPT, Meaning.BACK_DOWN: Verb.BACKDOWN}
SIDES = {Meaning.ALLY: Verb.ALLY, Meaning.SUPPORT: Verb.SUPPORT}
THINGS = {
    Verb.NEXT: (Owed.FRAME,),
    Verb.IFWIN: (Owed.NARRATE,),
    Verb.AHEAD: (Owed.ANSWER, Owed.SIDE),
}


@dataclass
class Said:
    """What some words give ahead."""

    parts: list[Part] = field(default_factory=list)
    # What else they say, to be read as if it stood alone.
    left: str = ""
    # Answers ahead that we can't keep, which the table must not see either.
    unclear: list[str] = field(default_factory=list)
    # Remarks that could give away a side.
    telling: list[str] = field(default_factory=list)
    # Sentences about somebody whom we can't identify, which are private all the same.
    nameless: list[str] = field(default_factory=list)
    # Sentences that only say why an answer is given.
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """Where a sentence stands."""

    # It stands last, or alone but for remarks.
    apart: bool
    # It follows an answer ahead.
    follows: bool


def split_off(message: Proposal, text: str) -> Said:
    """Returns those sentences as commands, and the text that is left without them."""
    whole = Said()
    found = list(SENTENCE.finditer(text))
    previous = {b.start(): a[0] for a, b in pairwise(found)}
    ends = {each.start(): each for each in found[:MOST_SENTENCES] + found[-MOST_SENTENCES:]}
    for sentence in reversed(ends.values()):
        before, after = text[: sentence.start()], text[sentence.end() :]
        line, beside = before.rpartition("\n")[2], after.partition("\n")[0]
        is_spoken = len(QUOTE.findall(line)) % 2 or line.lstrip().startswith(">")
        if is_spoken or len(sentence[0]) > LONGEST_SENTENCE or QUOTE.search(sentence[0][1:-1]):
            continue
        apart = not after.strip() or not (line.strip() or beside.strip())
        if not (apart or line.strip()) and phrases.first("side", sentence[0]):
            apart = remarks.is_talk(message, beside.strip())
        follows = _is_an_answer(message, previous.get(sentence.start(), ""))
        if not (said := _said(message, sentence[0], Place(apart, follows))):
            continue
        if _tells_the_side(message, said.parts, beside.strip()):
            whole.telling.insert(0, beside.strip())
            after = after.removeprefix(beside)
        elif reason := _reason_after(message, said, after):
            whole.reasons.insert(0, reason.strip())
            after = after.removeprefix(reason)
        if NAMELESS in said.parts:
            whole.nameless.insert(0, sentence[0])
        whole.parts[:0] = [part for part in said.parts if part != NAMELESS]
        whole.unclear[:0] = said.unclear
        text = (before + said.left if said.left else before.rstrip(" ")) + after
    is_cut = whole.parts or whole.unclear or whole.nameless
    whole.left = re.sub(r"\n{3,}", "\n\n", text).strip() if is_cut else text
    return whole


def has_given(message: Proposal, verb: Verb) -> bool:
    """Whether something that this command gives is waiting to be played for the player."""
    if verb is Verb.ORDER:
        return message.state.seat(message.me).orders != Orders()
    return any(message.state.given_ahead(message.me, kind) for kind in THINGS[verb])


def _said(message: Proposal, sentence: str, place: Place) -> Said | None:
    words = _words(sentence)
    if about := _about_what_is_given(message, words, "?" in sentence):
        return Said(about)
    if "?" in sentence and not phrases.whole("asks_for", words, r"(?:.+ )?{} .+"):
        return None
    if phrases.first("speaking", words, "{}"):
        return None
    return _answers(message, words, place) or _orders(message, words)


def _words(sentence: str) -> str:
    return " ".join(phrases.without("smiley", sentence, "{}").strip(MARKS).split())


@cache
def _joint() -> re.Pattern[str]:
    """Matches between two clauses. A word that joins them begins the second."""
    words = (each.pattern for key in ("joining", "because") for each in phrases.patterns(key))
    return re.compile(rf"{PUNCTUATION}| (?=(?:{'|'.join(words)}) )", re.I)


def _cuts(words: str) -> list[tuple[str, str]]:
    """Returns each way to cut the words in two, and lastly all of them and nothing."""
    joints = list(_joint().finditer(words))[:MOST_JOINTS]
    return [*((words[: each.start()], words[each.end() :]) for each in joints), (words, "")]


def _sentence(words: str) -> str:
    """Returns clauses that were cut off a sentence as a sentence of their own."""
    for key in ("joining", "because"):
        found = phrases.whole(key, words, r"{} (?P<rest>.+)")
        words = found["rest"] if found else words
    return f"{words[0].upper()}{words[1:]}." if _bare(words) else ""


def _is_an_answer(message: Proposal, sentence: str) -> bool:
    if len(sentence) > LONGEST_SENTENCE or QUOTE.search(sentence):
        return False
    said = _answers(message, _words(sentence), Place(apart=False, follows=False))
    return bool(said and said.parts)


def _tells_the_side(message: Proposal, parts: list[Part], beside: str) -> bool:
    """Whether the words after a side are a remark about somebody: "She saved me once"."""
    is_side = any(part.argument.startswith(tuple(SIDES.values())) for part in parts)
    if not (beside and (is_side or NAMELESS in parts)):
        return False
    names = {word for each in message.names.all for word in f"{each} {each.player}".split()}
    is_named = not set(map(fold, names)).isdisjoint(re.findall(r"\w+", fold(beside)))
    is_about_them = is_named or phrases.first("them", beside)
    if not is_about_them or remarks.needs_reading(message, beside):
        return False
    return remarks.is_talk(message, beside)


def _reason_after(message: Proposal, said: Said, after: str) -> str:
    """Returns the rest of an answer's paragraph, or of its line, if that is a remark on it."""
    answers = (
        part.verb is Verb.AHEAD and part.argument not in ("", "clear") for part in said.parts
    )
    if said.left or not (said.unclear or any(answers)):
        return ""
    for rest in dict.fromkeys([re.split(r"\n\s*\n", after)[0], after.partition("\n")[0]]):
        is_short = 0 < len(rest.strip()) <= LONGEST_REMARK and not QUOTE.search(rest)
        if is_short and remarks.is_on_the_answer(message, rest.strip()):
            return rest
    return ""


def _answers(message: Proposal, words: str, place: Place) -> Said | None:
    """Reads the answers for this scene in a sentence, whatever leads up to them."""
    if not (message.state.scene or message.moment.asks(Owed.FRAME)):
        return None
    for lead, rest in [("", words), *_cuts(words)[:-1]]:
        if not (said := _opening_answers(message, rest, place)):
            continue
        if orders := lead and _orders(message, lead):
            return Said(orders.parts + said.parts, join(orders.left, said.left), said.unclear)
        if phrases.first("hedging", lead) and not phrases.first("changed_mind", lead):
            return None
        if not _bare(lead):
            return said
        may_narrate = phrases.whole("narrator", lead, r"{} .+") and not _is_reason(rest)
        is_remark = not may_narrate and remarks.is_talk(message, lead)
        if is_remark and not remarks.needs_reading(message, lead):
            return said
        if phrases.first("of_the_game", rest) or remarks.needs_reading(message, lead):
            return replace(said, left=join(f"{lead}.", said.left))
    return None


def _opening_answers(message: Proposal, words: str, place: Place) -> Said | None:
    """Reads the answers that the words begin with. A remark on them is as private as they are."""
    cuts = _cuts(words)
    for head, rest in cuts[:-1]:
        if first := _for_the_scene(message, head, place):
            more = _opening_answers(message, rest, replace(place, follows=True))
            if more := more or _orders(message, rest):
                return replace(more, parts=[first, *more.parts])
    for head, rest in reversed(cuts):
        if not (part := _for_the_scene(message, head, place)):
            continue
        if not _bare(rest):
            return Said([part])
        if remarks.needs_reading(message, rest):
            return Said([part], _sentence(rest))
        is_bare = phrases.whole("side", _bare(head)) and not _has_condition(head)
        if (remarks.may_be_story if is_bare else remarks.is_story)(message, rest):
            return None
        return Said(unclear=[words]) if phrases.first("hedging", rest) else Said([part])
    return None


def _has_condition(words: str) -> bool:
    return any(phrases.first(key, words) for key in ("challenged", "opposed", "conflict"))


def _orders(message: Proposal, words: str) -> Said | None:
    """Reads the standing orders among a sentence's clauses."""
    if order := _order(message, words):
        return Said([order])
    for lead, rest in [("", words), *_cuts(words)[:-1]]:
        for head, tail in reversed(_cuts(rest)):
            if not (order := _order(message, head)):
                continue
            is_for_us = phrases.first("for_me", head) or phrases.first("of_the_game", head)
            if not is_for_us and any(remarks.is_story(message, each) for each in (lead, tail)):
                continue
            if phrases.whole("hedging", tail, r"(?:\w+ )?{} .+"):
                return None
            more = _orders(message, tail) or Said(left=_unless_a_reason(message, tail))
            opening = f"{lead}." if _bare(lead) else ""
            # A word to the table would end an absence.
            is_away = message.state.seat(message.me).away
            left = "" if is_away else join(opening, more.left, between=" ")
            return Said([order, *more.parts], left)
    return None


def _unless_a_reason(message: Proposal, words: str) -> str:
    """Returns what follows an order, unless it says why and so makes no sense without it."""
    is_idle = _is_reason(words) and not remarks.needs_reading(message, words)
    return "" if is_idle else _sentence(words)


def _is_reason(words: str) -> bool:
    """Whether the clause is joined to the one before as its reason or its consequence."""
    return any(phrases.whole(key, words, r"{} .+") for key in ("because", "as"))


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


def _for_the_scene(message: Proposal, words: str, place: Place) -> Part | None:
    words = _bare(words)
    for form in (r"{}(?:[,:]| [-–—])? (?P<rest>.+)", r"(?P<rest>.+?),? {}"):
        found = phrases.whole("challenged", words, form)
        if not found and (opposed := phrases.whole("opposed", words, form)):
            found = opposed if phrases.first("plain_answer", opposed["rest"]) else None
        if found:
            return _answer(message, _bare(found["rest"]), found.groupdict().get("who") or "")
        if found := phrases.whole("conflict", words, form):
            rest = _bare(found["rest"])
            known = _side(message, rest) or _answer(message, rest, "")
            return known or _nameless_side(message, rest, is_bare=False)
    if _is_question_open(message):
        return None
    if place.follows and phrases.whole("aloof", words):
        return Part(Verb.AHEAD, Verb.PASS)
    if place.apart and phrases.whole("out_of_conflicts", words):
        return Part(Verb.AHEAD, Verb.PASS)
    is_expected = place.apart or place.follows or has_given(message, Verb.AHEAD)
    is_side = phrases.whole("side", words) or (place.follows and phrases.whole("helping", words))
    if not (is_side and is_expected):
        return None
    return _side(message, words) or _nameless_side(message, words, is_bare=True)


def _is_question_open(message: Proposal) -> bool:
    return bool(message.state.conflict or message.moment.asks(Owed.SIDE) or message.moment.asking)


def _nameless_side(message: Proposal, words: str, is_bare: bool) -> Part | None:
    """Reads a side for somebody whom we can't identify. If one is due, we ask back instead."""
    found = phrases.whole("side_for", words)
    if not found or message.moment.asks(Owed.SIDE) or _cuts(words)[0][1]:
        return None
    who = found["who"]
    if len(who.split()) > MOST_WORDS_FOR_A_PERSON or phrases.whole("nobody", who):
        return None
    return NAMELESS if not is_bare or phrases.whole("somebody", who) else None


def _answer(message: Proposal, words: str, challenger: str) -> Part | None:
    names_one = challenger and not phrases.whole("anyone", challenger)
    who = _seat_of(message, challenger) if names_one else ""
    is_nameless = names_one and not who
    if is_nameless and (_is_question_open(message) or not phrases.first("plain_answer", words)):
        return None
    sense = understand(words, _situation(message, Owed.ANSWER))
    if sense.meaning not in ANSWERS or _says_more(message, words, sense):
        return None
    if is_nameless:
        return NAMELESS if phrases.whole("somebody", challenger) else None
    return Part(Verb.AHEAD, join(ANSWERS[sense.meaning], who, between=" "))


def _side(message: Proposal, words: str) -> Part | None:
    others = tuple(seat for seat in message.state.numbers if seat != message.me)
    sense = understand(words, replace(_situation(message, Owed.SIDE), rivals=others))
    if _says_more(message, words, sense):
        return None
    if sense.meaning is Meaning.PASS:
        return Part(Verb.AHEAD, Verb.PASS)
    # Nobody can be asked back about a side that is not due, so the one without risk is taken.
    verb = Verb.SUPPORT if sense.doubt is Doubt.ALLY_OR_SUPPORT else SIDES.get(sense.meaning)
    return Part(Verb.AHEAD, f"{verb} {sense.who}") if verb and sense.who else None


def _says_more(message: Proposal, words: str, sense: Sense) -> bool:
    """Whether a later clause is more than a remark on the answer."""
    rest = _cuts(words)[0][1]
    if sense.story or sense.limit or sense.then or phrases.first("hedging", rest):
        return True
    return remarks.is_story(message, rest) and not phrases.first("helps", rest)


def _situation(message: Proposal, asked: Owed) -> Situation:
    return Situation(names=message.names, me=message.me, asked=(asked,), sealed=False)


def _seat_of(message: Proposal, name: str) -> str:
    """Returns the number of the seat that these words name, and do no more than name."""
    try:
        seat, rest = message.names.find(name)
    except Problem:
        return ""
    return "" if rest else str(seat)
