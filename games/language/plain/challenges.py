"""Reads a challenge: whom it is against, and what is at stake."""

from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import verbatim
from games.language.plain.words import WORD

AROUND_STAKES = " \t\n,;:.!-–—"


def read_challenge(reply: Reply) -> Sense | None:
    """Returns the challenge that the reply makes, or the question that would complete it."""
    situation = reply.situation
    clause = next((each for each in reply.clauses if _challenges(each, reply)), None)
    if not clause:
        return _completed(reply) if situation.move is Meaning.CHALLENGE or _lacks(reply) else None
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    seats = set(phrase.seats) - {situation.me}
    sentence = clause.sentence
    # The stakes stand in the challenge's own sentence, and in any talk that follows at once.
    following = [each for each in reply.talk if each.start > sentence.start and not each.gap]
    following = [each for each in following if any(c.unknown for c in reply.clauses_of(each))]
    has_stakes = following or any(each.unknown for each in reply.clauses_of(sentence))
    after = reply.text[phrase.words[-1].end : sentence.end].lstrip(AROUND_STAKES)
    inside = any(word.start < phrase.words[-1].end for word in phrase.gap)
    own = sentence.text if inside or (has_stakes and not following and not after) else after
    stakes = " ".join(filter(WORD.search, (own, verbatim(following))))
    stakes = stakes if has_stakes or inside else ""
    talk = verbatim(each for each in reply.talk if each is not sentence and each not in following)
    if len(seats) != 1 or 0 in seats:
        return reply.unsure(Doubt.WHOM, move=Meaning.CHALLENGE, stakes=stakes, talk=talk)
    if not stakes and not reply.story:
        return reply.unsure(Doubt.STAKES, move=Meaning.CHALLENGE, who=min(seats), talk=talk)
    return reply.sense(Meaning.CHALLENGE, who=min(seats), stakes=stakes, talk=talk)


def _challenges(clause: Clause, reply: Reply) -> bool:
    """A "not" or an "if" after the challenge belongs to its stakes."""
    if "challenge" not in clause.said or clause.is_question:
        return False
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    start = phrase.words[0].start
    before = [
        each
        for other in reply.clauses_of(clause.sentence)
        for each in other.phrases
        if each.words[0].start < start
    ]
    unread = any(word.start < start for word in (*clause.unknown, *clause.negators))
    hedged = any(each.tags & DOUBTS for each in before) or "condition" in reply.tags
    return not (unread or hedged or phrase.negations)


def _lacks(reply: Reply) -> bool:
    return reply.situation.asking is Doubt.STAKES


def _completed(reply: Reply) -> Sense | None:
    """Reads the answer to "Whom do you challenge?" or "What is at stake?"."""
    situation = reply.situation
    if any(each.is_question for each in reply.clauses) or reply.stated("drop", "no", "later"):
        return reply.sense(Meaning.DROP_HELD) if reply.stated("drop") else None
    if _lacks(reply):
        unread = reply.story or any(each.unknown for each in reply.clauses)
        if not unread or any("life" in each.cues for each in reply.talk):
            return None
        return Sense(Meaning.CHALLENGE, who=situation.about, stakes=verbatim(reply.sentences))
    seats = {seat for each in reply.stated("name") for seat in each.seats({"name"})}
    seats -= {situation.me, 0}
    return reply.sense(Meaning.CHALLENGE, who=min(seats)) if len(seats) == 1 else None
