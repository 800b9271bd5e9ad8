"""Reads a side, and keeps a sealed one from the table."""

from dataclasses import replace

from games.language.plain import words as w
from games.language.plain.choices import choose
from games.language.plain.clauses import DOUBTS
from games.language.plain.questions import SIDE
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sorting import EDGE
from games.lexicon.text import join

TAKING = frozenset({"ally", "support", "favour"})


def read_side(reply: Reply) -> Sense | None:
    """Returns the side that the reply takes, or the question that would settle it."""
    situation = reply.situation
    meaning = choose(reply, SIDE)
    if meaning is Meaning.PASS:
        return None if _favoured(reply, TAKING) or _leans(reply) else reply.sense(meaning)
    hinted = {seat for hint in reply.hinted(*TAKING) for seat in hint.seats} - {situation.me}
    seats = (_favoured(reply, TAKING) | hinted) or _favoured(reply, {"name"}) or _not_opposed(reply)
    if not seats and situation.asking and situation.about:
        seats = {situation.about}
    who = min(seats) if len(seats) == 1 else None
    if not meaning and (helped := _helped_in_the_story(reply)) and seats <= {helped}:
        return reply.sense(Meaning.ALLY, who=helped)
    if not meaning and who and situation.asking is Doubt.WHOM and not reply.tags & TAKING:
        plain = not any(each.unknown or reply.is_hedged(each) for each in reply.clauses)
        meaning = situation.move if plain else None
    if meaning and who:
        return reply.sense(meaning, who=who)
    if meaning:
        return reply.unsure(Doubt.WHOM, move=meaning)
    if who and (hinted or _favoured(reply, TAKING | {"name"}) or _not_opposed(reply)):
        return reply.unsure(Doubt.ALLY_OR_SUPPORT, who=who)
    return None


def _helped_in_the_story(reply: Reply) -> int | None:
    """Returns the rival of "Cyd finds her spine. She stands with Ada and bars the door"."""
    others = {"support", "stay_out", "against", *DOUBTS}
    if reply.tags & others or any(hint.tag in others for hint in reply.hints + reply.story_hints):
        return None
    helped: set[int] = set()
    # Whether a "she" is still the sender's character.
    own = False
    for sentence in reply.story[:EDGE]:
        clauses = reply.clauses_of(sentence)
        for clause in clauses:
            own = own or w.ME in clause.words[0].symbols
            sure = not (clause.unknown or clause.negations or clause.is_question)
            if own and sure and not any(each.tags & DOUBTS for each in clauses):
                helped.update(clause.seats({"ally"}))
            own = own and all(x.seat in (None, reply.situation.me) for x in clause.words)
    helped -= {reply.situation.me}
    return helped.pop() if len(helped) == 1 and helped <= set(reply.situation.rivals) else None


def _favoured(reply: Reply, tags: frozenset[str] | set[str]) -> set[int]:
    clauses = [each for each in reply.clauses if not each.negations and not each.is_question]
    if not tags & TAKING:
        clauses = [each for each in clauses if not each.unknown]
    return {seat for each in clauses for seat in each.seats(tags)} - {reply.situation.me}


def _leans(reply: Reply) -> bool:
    """Whether a "but" brings in one of the rivals: "Just watching, but Bo deserves it"."""
    named = {word.seat for each in reply.clauses if "but" in each.tags for word in each.words}
    return len(named.intersection(reply.situation.rivals)) == 1


def _not_opposed(reply: Reply) -> set[int]:
    opposed = {seat for each in reply.stated("against") for seat in each.seats({"against"})}
    return set(reply.situation.rivals) - opposed if opposed else set()


def could_show_side(reply: Reply) -> bool:
    """Whether the table could guess the sender's side from these words."""
    named = any(
        word.seat is not None and w.ME not in word.symbols
        for sentence in reply.sentences
        for word in sentence.words
    )
    if named or reply.story_hints:
        return True
    # To ask how sides work shows none.
    wonders = {each for each in reply.talk if each.has_question_mark and "wondering" in each.cues}
    hinted = any(h.tag in reply.answers and h.sentence not in wonders for h in reply.hints)
    return hinted or any(
        each.tags & (TAKING | {"stay_out", "against"}) or "partial" in each.sentence.cues
        for each in reply.clauses
        if not each.only_wonders
    )


def sealed(sense: Sense) -> Sense:
    """Returns the same sense with no talk. Its story must wait until the sides are shown."""
    return replace(sense, talk="", private=join(sense.talk, sense.private))
