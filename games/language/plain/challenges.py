"""Reads a challenge: whom it is against, and what is at stake."""

import re
from itertools import takewhile

from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.hints import Hint
from games.language.plain.phrasebook import phrasebook
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import Sentence, verbatim
from games.language.plain.sorting import EDGE
from games.language.plain.words import WORD, spelling

# A wager says what is at stake: "If I win, the gate opens".
CALLS = ("challenge", "wager")
# So few words have no room for stakes.
LONGEST_CALL = 6
# "I challenge Bo here: …"
LEAD_IN = re.compile(r"(\w+)(?: \w+)?:\s+")
AROUND_STAKES = " \t\n,;:.!-–—"


def read_challenge(reply: Reply) -> Sense | None:
    """Returns the challenge that the reply makes, or the question that would complete it."""
    situation = reply.situation
    clause = next((each for each in reply.clauses if _challenges(each, reply)), None)
    if not clause:
        if situation.move is Meaning.CHALLENGE or _lacks(reply):
            return _completed(reply)
        return _hinted(reply) if situation.can_tell else None
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    seats = set(phrase.seats) - {situation.me}
    if (
        not seats
        and not phrase.seats
        and not phrase.gap
        and (reply.story or len(reply.clauses) > 1)
    ):
        seats = _others(reply)  # "Bo blocks Cyd's way. I challenge her."
    sentence = clause.sentence
    # The stakes stand in the challenge's own sentence, and in any talk that follows at once.
    following = [each for each in reply.talk if each.start > sentence.start and not each.gap][:EDGE]
    following = list(takewhile(lambda each: not reply.speaks_to_a_player(each), following))
    following = [each for each in following if any(c.unknown for c in reply.clauses_of(each))]
    has_stakes = following or any(each.unknown for each in reply.clauses_of(sentence))
    after = reply.text[phrase.words[-1].end : sentence.end].lstrip(AROUND_STAKES)
    if (lead := LEAD_IN.match(after)) and lead[1] not in phrasebook().stakes:
        after = after[lead.end() :]
    # Without a known name, the first word of the gap stands for one.
    inside = bool(phrase.gap[0 if phrase.seats else 1 :])
    own = sentence.text if inside or (has_stakes and not following and not after) else after
    stakes = " ".join(filter(WORD.search, (own, verbatim(following)))).rstrip(" ,;-–—")
    stakes = stakes if has_stakes or inside else ""
    used = {sentence, *following}
    talk = verbatim(each for each in reply.talk if each not in used)
    if len(seats) != 1 or 0 in seats:
        return reply.unsure(Doubt.WHOM, move=Meaning.CHALLENGE, stakes=stakes, talk=talk)
    if "figurative" in sentence.cues:
        whole = verbatim(reply.sentences)
        move = Meaning.CHALLENGE
        return reply.unsure(Doubt.CONFIRM, move=move, who=min(seats), story=whole, talk="")
    if not stakes and not reply.story:
        return reply.unsure(Doubt.STAKES, move=Meaning.CHALLENGE, who=min(seats), talk=talk)
    return reply.sense(Meaning.CHALLENGE, who=min(seats), stakes=stakes, talk=talk)


def challenge_in(reply: Reply) -> Sense:
    """Returns a reply that is known to call for dice as a challenge, or asks whom it is against."""
    # What stands before the story is for the table.
    after = [each for each in reply.talk if reply.story and each.start > reply.story[0].start]
    said = after or reply.talk or reply.story
    # The words that only call for dice are no stakes.
    stakes = [each for each in said if not each.cues & {"table", "game"}]
    # What follows a colon is, though: "Let's make this a conflict: does the gate stay shut?"
    put = [] if stakes else [each for each in said if ": " in each.text][:1]
    stakes = stakes or put or ([] if reply.story and reply.talk else said)
    details = {
        "stakes": put[0].text.partition(": ")[2] if put else verbatim(stakes),
        "story": verbatim(reply.story) if reply.talk else "",
        "talk": verbatim(each for each in reply.talk if each not in stakes),
    }
    seats = _named_in(said, reply) or _others(reply)
    if len(seats) != 1 or 0 in seats:
        return reply.unsure(Doubt.WHOM, move=Meaning.CHALLENGE, **details)
    if sum(len(each.words) for each in reply.sentences) <= LONGEST_CALL:
        return reply.unsure(Doubt.STAKES, move=Meaning.CHALLENGE, who=min(seats))
    return reply.sense(Meaning.CHALLENGE, who=min(seats), **details)


def challenge_with_held(reply: Reply) -> Sense | None:
    """Reads what is said of held words: "That's story, and also a challenge"."""
    if not reply.touches("challenge") or reply.story or any(x.is_question for x in reply.clauses):
        return None
    if (whole := read_challenge(reply)) and whole.meaning is Meaning.CHALLENGE:
        return whole
    named = _others(reply) - {0}
    return Sense(Meaning.CHALLENGE, who=min(named) if len(named) == 1 else None)


def standing_alone(stakes: str) -> str:
    """Returns stakes as they read without the words that challenged: "The van"."""
    first, _space, rest = stakes.partition(" ")
    # Not "for ever", or "um zu gewinnen".
    is_a_thing = spelling(rest.partition(" ")[0]) in phrasebook().lists["before_stakes"]
    if first not in phrasebook().stakes or not is_a_thing:
        return stakes
    whole = f"{phrasebook().stakes[first]} {rest}".strip()
    return whole[0].upper() + whole[1:]


def wants_the_zombies(reply: Reply) -> bool:
    """Whether it challenges the zombies, in talk or in story, while nobody plays them."""
    return not reply.situation.zombies_side and any(
        "against_zombies" in each.cues for each in reply.sentences
    )


def _hinted(reply: Reply) -> Sense | None:
    """Reads a wish for dice in other words than "I challenge". Unless it is plain, we ask."""
    hints = [each for each in reply.hints + reply.story_hints if each.tag in CALLS]
    # "Can I challenge?" asks about the rules, unless the reply also says whom it wants to best.
    aimed = any(not each.has_question_mark and _named_in([each], reply) for each in reply.talk)
    hints = [x for x in hints if aimed or x.seats or x.firm or not reply.clause_at(x).is_question]
    if all(each.negated or reply.only_wonders(each) for each in hints):
        return None
    firm = reply.hinted("challenge")
    named = {seat for hint in firm for seat in hint.seats} - {reply.situation.me}
    seats = named or _named_in([each.sentence for each in hints], reply) or _others(reply)
    if reply.stated("done", "pass", "close") and not firm:
        return None
    # The words that only call for dice are no stakes.
    calls = {each.sentence for each in hints if each.tag == "challenge"}
    rest = [each for each in reply.talk if each not in calls and not each.cues & {"table", "chat"}]
    rest = [each for each in rest if any(clause.unknown for clause in reply.clauses_of(each))]
    after = _after(firm, reply)
    enough = not reply.story or len(after.split()) > LONGEST_CALL
    stakes = _announced(reply) or verbatim(rest) or (after if enough else "")
    details = {
        "stakes": stakes,
        "talk": verbatim(x for x in reply.talk if x not in calls.union(rest)),
    }
    if len(seats) != 1 or 0 in seats:
        return reply.unsure(Doubt.WHOM, move=Meaning.CHALLENGE, **details)
    if firm and (stakes or reply.story) and (reply.is_clear or not reply.story):
        return reply.sense(Meaning.CHALLENGE, who=min(seats), **details)
    return reply.unsure(Doubt.CONFIRM, move=Meaning.CHALLENGE, who=min(seats), **details)


def _announced(reply: Reply) -> str:
    """Returns what follows "what's at stake is" in the last sentence of the talk."""
    for last in reply.talk[-1:]:
        if ends := [words[m.end - 1].end for m, words in last.found if m.tag == "staking"]:
            return reply.text[max(ends) : last.end].lstrip(AROUND_STAKES)
    return ""


def _after(hints: list[Hint], reply: Reply) -> str:
    """Returns what follows the call for dice in its sentence."""
    after = reply.text[hints[-1].end : hints[-1].sentence.end] if hints else ""
    return after.lstrip(AROUND_STAKES) if len(WORD.findall(after)) > 1 else ""


def _others(reply: Reply) -> set[int]:
    """Returns the other seats that the reply names anywhere."""
    return _named_in(reply.sentences, reply)


def _named_in(sentences: list[Sentence], reply: Reply) -> set[int]:
    named = {word.seat for each in sentences for word in each.words}
    return {seat for seat in named if seat is not None} - {reply.situation.me}


def _challenges(clause: Clause, reply: Reply) -> bool:
    """A "not" or an "if" after the challenge belongs to its stakes."""
    if "challenge" not in clause.said:
        return False
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    if clause.is_question:
        return False
    start = phrase.words[0].start
    if any(word.symbols[0] in phrasebook().lists["nobody"] for word in clause.words):
        return False
    before = [
        each
        for other in reply.clauses_of(clause.sentence)
        for each in other.phrases
        if each.words[0].start < start
    ]
    unread = any(word.start < start for word in (*clause.unknown, *clause.negators))
    # German puts its "nicht" last, so a clause with nothing else in it is negated as a whole.
    unread = unread or bool(clause.negators and not clause.unknown)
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
