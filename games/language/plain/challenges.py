"""Reads a challenge: whom it is against, and what is at stake."""

import re
from dataclasses import replace

from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.phrasebook import phrasebook
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import Sentence, verbatim
from games.language.plain.stakes import LIKELY as LIKELY_STAKES
from games.language.plain.stakes import Span, find_stakes, whole
from games.language.plain.words import WORD, spelling

# A wager says what is at stake: "If I win, the gate opens".
CALLS = ("challenge", "wager")
# So few words do no more than call for dice.
LONGEST_CALL = 12
# The model's chance of a call from which a hint makes us ask, we ask anyway, and we act.
POSSIBLE, LIKELY, SURE = 0.05, 0.35, 0.7
# "I challenge Bo here: …"
LEAD_IN = re.compile(r"(\w+)(?: \w+)?:\s+")
# "I challenge Bo on that, if I win …"
BEFORE_AN_IF = re.compile(r"\w+ (?:that|this|it)(?: one)?,\s+(\w+)")
AROUND_STAKES = " \t\n,;:.!-–—"


def read_challenge(reply: Reply) -> Sense | None:
    """Returns the challenge that the reply makes, or the question that would complete it."""
    situation = reply.situation
    if clause := next((each for each in reply.clauses if _challenges(each, reply)), None):
        return _declared(clause, reply)
    if situation.move is Meaning.CHALLENGE or _lacks(reply):
        return _completed(reply)
    return _implied(reply) if situation.can_tell and not situation.rivals else None


def challenge_in(reply: Reply) -> Sense:
    """Returns a reply that is known to call for dice as a challenge, or asks what it lacks."""
    if not reply.call:
        return _against(_others(reply), reply.sense(Meaning.CHALLENGE))
    call = reply.call.sentence
    spans = find_stakes(reply.sentences, call, reply.story)
    if call.has_question_mark and "wishing" in call.cues and reply.story:
        spans = [each for each in spans if each.sentence is not call]  # "…if that's allowed?"
    staked = _named_in([each.sentence for each in spans], reply)
    seats = _named_in([call], reply) or staked or _others(reply)
    # Words that only their author calls a challenge may be story throughout.
    told = reply.call.chance < LIKELY and call in reply.story
    return _against(seats, _divided(reply, None if told else call, [] if told else spans))


def _declared(clause: Clause, reply: Reply) -> Sense:
    """Reads a challenge that is made in so many words."""
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    sentence, seats = clause.sentence, set(phrase.seats) - {reply.situation.me}
    if not (phrase.seats or phrase.gap) and (reply.story or len(reply.clauses) > 1):
        seats = _others(reply)  # "Bo blocks Cyd's way. I challenge her."
    after = reply.text[phrase.words[-1].end : sentence.end].lstrip(AROUND_STAKES)
    if (lead := LEAD_IN.match(after)) and lead[1] not in phrasebook().stakes:
        after = after[lead.end() :]
    if (lead := BEFORE_AN_IF.match(after)) and spelling(lead[1]) in phrasebook().lists["ifs"]:
        after = after[lead.start(1) :]
    # Without a known name, the first word of the gap stands for one.
    again = phrasebook().lists["again"]
    inside = any(x.symbols[0] not in again for x in phrase.gap[0 if phrase.seats else 1 :])
    unread = [word for each in reply.clauses_of(sentence) for word in each.unknown]
    own = after if any(word.start >= phrase.words[-1].end for word in unread) else ""
    if inside or own:
        more = find_stakes(reply.sentences, sentence, reply.story, LIKELY_STAKES)
        more = [each for each in more if each.sentence.start > sentence.start]
        sense = _divided(reply, sentence, [whole(sentence), *more])
        own = sentence.text if inside else own.rstrip(" ,;-–—")
        sense = replace(sense, stakes=" ".join([own, *(each.text for each in more)]))
    else:
        spans = find_stakes(reply.sentences, sentence, reply.story)
        spans = [each for each in spans if unread or each.sentence is not sentence]
        sense = _divided(reply, sentence, spans)
    if "figurative" in sentence.cues and len(seats) == 1 and 0 not in seats:
        return _in_doubt(replace(sense, who=min(seats), story=verbatim(reply.sentences), talk=""))
    return _against(seats, sense)


def _implied(reply: Reply) -> Sense | None:
    """Reads a wish for dice in other words than "I challenge". Unless it is plain, we ask."""
    if not reply.call:
        return None
    (chance, call), firm = reply.call, reply.hinted("challenge")
    hints = [each for each in reply.hints + reply.story_hints if each.tag in CALLS]
    hinted = not all(each.negated or reply.only_wonders(each) for each in hints)
    if not hinted and any(each.negated and each.tag == "challenge" for each in hints):
        return None  # "Not a challenge, she is just upset."
    asks = not firm and any(each.is_question for each in reply.clauses_of(call))
    # With no story beside them, an "I" with such words means the game.
    intends = hinted and not reply.story and reply.cues & {"i", "past", "praise"} == {"i"}
    # "I'd like to fight her for them, if that's allowed?"
    if asks and "wishing" in call.cues and reply.hinted("challenge", asking_too=True):
        chance = max(chance, LIKELY)
    if chance < (POSSIBLE if hinted else LIKELY) and not (firm or (intends and not asks)):
        return None
    # "Bo challenges Cyd for the torch" reads like story, and is none.
    says_so = firm or any(each.firm and each.tag == "challenge" for each in hints)
    doubtful = (
        asks or reply.stated("done", "pass", "close") or (call in reply.story and not says_so)
    )
    if doubtful and chance < (LIKELY if asks else SURE):
        return None
    sense = challenge_in(reply)
    sure = chance >= (LIKELY if says_so else SURE) and not doubtful
    return sense if sure or not sense.who else _in_doubt(sense)


def _divided(reply: Reply, call: Sentence | None, spans: list[Span]) -> Sense:
    """Returns a challenge with the reply's words as its stakes, its story and its talk."""
    rests = {call: call.text} if call else {}
    rests |= {each.sentence: each.rest for each in spans}
    # The words that only call for dice are dropped, unless there is more to them.
    said = {each for each, rest in rests.items() if len(WORD.findall(rest)) > LONGEST_CALL}
    said.update(each for each in reply.talk if each not in rests)
    stakes = " ".join(each.text for each in spans)
    story = verbatim(each for each in reply.story if each not in rests)
    talk = verbatim(each for each in reply.sentences if each in said)
    return Sense(Meaning.CHALLENGE, stakes=stakes, story=story, talk=talk)


def _against(seats: set[int], sense: Sense) -> Sense:
    """Returns the challenge of the one seat, or asks whom it is against, or what for."""
    unsure = replace(sense, meaning=Meaning.UNSURE, move=Meaning.CHALLENGE)
    if len(seats) != 1 or 0 in seats:
        return replace(unsure, doubt=Doubt.WHOM)
    if not (sense.stakes or sense.story):
        return replace(unsure, doubt=Doubt.STAKES, who=min(seats))
    return replace(sense, who=min(seats))


def _in_doubt(sense: Sense) -> Sense:
    return replace(sense, meaning=Meaning.UNSURE, doubt=Doubt.CONFIRM, move=Meaning.CHALLENGE)


def challenge_with_held(reply: Reply) -> Sense | None:
    """Reads what is said of held words: "That's story, and also a challenge"."""
    whole = read_challenge(reply)
    # A single word beside it answers us: "Neither. Challenge Ada."
    if whole and whole.meaning is Meaning.CHALLENGE and (whole.story or " " in whole.stakes):
        return whole
    said = reply.touches("challenge") or reply.stated("challenge")
    if not said or reply.story or any(each.is_question for each in reply.clauses):
        return None
    named = _named_in(reply.sentences, reply) - {0}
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


def _others(reply: Reply) -> set[int]:
    """Returns the other seats that the reply names, be it in a speech; or else all opponents."""
    spoken = reply.sorter.roster.words(reply.text, 0, len(reply.text))
    named = _named_in(reply.sentences, reply) or {x.seat for x in spoken if x.seat is not None}
    return named - {reply.situation.me} or set(reply.situation.opponents)


def _named_in(sentences: list[Sentence], reply: Reply) -> set[int]:
    named = {word.seat for each in sentences for word in each.words}
    return {seat for seat in named if seat is not None} - {reply.situation.me}


def _challenges(clause: Clause, reply: Reply) -> bool:
    """A "not" or an "if" after the challenge belongs to its stakes."""
    if "challenge" not in clause.said:
        return False
    phrase = next(each for each in clause.phrases if "challenge" in each.tags)
    start = phrase.words[0].start
    # In "I challenge Bo, because I'm toast otherwise?" only the reason wavers.
    last = reply.clauses_of(clause.sentence)[-1]
    only_the_reason = last.stretch > clause.stretch and "reasoning" in clause.sentence.cues
    if clause.is_question and ("asking" in clause.sentence.cues or not only_the_reason):
        return False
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
