"""Reads a sacrifice, or the answer to a call for rescue."""

from collections.abc import Iterable
from dataclasses import replace

from games.language.plain.choices import NOES, choose, is_touched
from games.language.plain.phrasebook import phrasebook
from games.language.plain.questions import RESCUE
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import Gap, verbatim

GIVING = frozenset({"save", "give_steps", "steps"})
LONGEST_FLOURISH = 2


def read_rescue(reply: Reply) -> Sense | None:
    """Returns the answer to a call for rescue."""
    situation = reply.situation
    if may_end_the_story(reply) and is_touched(reply, RESCUE):
        return reply.unsure(Doubt.CHOICE, story=verbatim(reply.sentences), talk="")
    meaning = choose(reply, RESCUE)
    if meaning is Meaning.PASS:
        # "Sorry Bo, no" declines Bo alone, and leaves the other call open.
        named = _named(reply, None) & set(situation.doomed)
        if not named and situation.about in situation.doomed:
            return reply.sense(meaning, who=situation.about)
        return reply.sense(meaning, who=min(named) if len(named) == 1 else None)
    if meaning or (situation.asking is Doubt.WHOM and _is_a_name(reply)):
        return _sacrifice(reply)
    return None


def read_sacrifice(reply: Reply) -> Sense | None:
    """Returns a sacrifice that nobody asked for. It must speak of steps, as no story would."""
    situation = reply.situation
    whom = situation.asking is Doubt.WHOM and situation.move is Meaning.SACRIFICE
    if reply.stated("give_steps") or (whom and _is_a_name(reply)):
        return _sacrifice(reply)
    return None


def counted_sacrifice(reply: Reply) -> Sense:
    """Returns a reply that gives ground in unknown words as that move, if it has one number."""
    counts = _numbers(word.symbols[0] for each in reply.talk for word in each.words)
    sense = _sacrifice(reply)
    counting = [x for x in reply.talk if _numbers(word.symbols[0] for word in x.words)]
    negated = any(each.negations for x in counting for each in reply.clauses_of(x))
    doubtful = negated or may_end_the_story(reply) or bool(reply.tags & NOES)
    if len(counts) != 1 or 0 in counts or doubtful:
        return reply.unsure(Doubt.CHOICE)
    return replace(sense, steps=min(counts))


def _sacrifice(reply: Reply) -> Sense:
    situation = reply.situation
    hinted = {seat for hint in reply.hinted(*GIVING) for seat in hint.seats} - {situation.me}
    seats = _named(reply, GIVING) or hinted or _named(reply, frozenset({"name"}))
    seats = seats or ({situation.about} if situation.about else set(situation.doomed))
    counts = _counts(reply)
    if len(counts) > 1 or 0 in counts:
        return reply.unsure(Doubt.CHOICE)
    steps = min(counts, default=1)
    if len(seats) != 1 or 0 in seats:
        return reply.unsure(Doubt.WHOM, move=Meaning.SACRIFICE, steps=steps)
    if situation.doomed and seats.isdisjoint(situation.doomed):
        return reply.unsure(Doubt.CONFIRM, move=Meaning.SACRIFICE, who=min(seats), steps=steps)
    # "Save Ada, not Bo" answers both calls.
    declined = {seat for each in reply.stated("against") for seat in each.seats({"against"})}
    then = Meaning.PASS if declined and declined == set(situation.doomed) - seats else None
    return reply.sense(Meaning.SACRIFICE, who=min(seats), steps=steps, then=then)


def may_end_the_story(reply: Reply) -> bool:
    """Whether the talk could be a narration's last words: "She holds out the pills. Take two"."""
    if not (reply.situation.wants_writing and reply.story and reply.talk):
        return False
    return all(
        each.gap is Gap.SPACE
        and each.start > reply.story[0].start
        and len(each.words) <= LONGEST_FLOURISH
        and all(word.seat is None for word in each.words)
        for each in reply.talk
    )


def _is_a_name(reply: Reply) -> bool:
    plain = not any(each.unknown or each.negations for each in reply.clauses)
    return plain and bool(reply.stated("name")) and not reply.tags & {"abandon", "no"}


def _named(reply: Reply, tags: frozenset[str] | None) -> set[int]:
    seats = {seat for each in reply.clauses for seat in each.seats(tags or each.tags)}
    return seats - {reply.situation.me}


def _counts(reply: Reply) -> set[int]:
    """Returns the numbers of steps that the reply speaks of."""
    spellings = [
        word.symbols[0]
        for clause in reply.clauses
        for phrase in clause.phrases
        if phrase.tags & GIVING
        for word in phrase.words
    ]
    spellings += [
        word.symbols[0]
        for hint in reply.hinted(*GIVING)
        for word in hint.sentence.words
        if hint.start <= word.start < hint.end
    ]
    return _numbers(spellings)


def _numbers(spellings: Iterable[str]) -> set[int]:
    numbers = phrasebook().numbers
    return {
        int(each[:4]) if each.isdecimal() else numbers[each]
        for each in spellings
        if each.isdecimal() or each in numbers
    }
