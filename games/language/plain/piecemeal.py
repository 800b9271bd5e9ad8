"""Cuts a reply to several questions into its answers: by their numbers, or clause by clause."""

import re
from dataclasses import dataclass, field, replace

from games.language.plain import words as w
from games.language.plain.choices import is_touched
from games.language.plain.clauses import DOUBTS
from games.language.plain.questions import RESCUE
from games.language.plain.reply import Reply
from games.language.plain.rescues import may_end_the_story
from games.language.plain.sense import Doubt, Meaning, Sense, Situation
from games.language.plain.sentences import Sentence, verbatim
from games.language.plain.understand import take_apart, understand
from games.rules.state import Owed

M = Meaning
ON_ITS_LINE = re.compile(r"^[ \t]*\(?([1-6])(?:\.?\)[ \t]*|[.:][ \t]+|[ \t]+[-–][ \t]+)", re.M)
IN_A_LINE = re.compile(r"(?<!\S)([1-6])[.):][ \t]+")
JOINT = re.compile(r"[,;:]\s+(?:(?:and|but|und|aber)\s+)?|\s+(?:and|but|und|aber|[-–—])\s+", re.I)
BUT_NOT = re.compile(r"(?:not|nicht) (.+)|(.+?) (?:leider )?nicht", re.I)
# It may be ironic before a yes, but not before a no.
CONCESSION = re.compile(r"(?:as you (?:wish|like)|wie (?:du willst|ihr wollt))[,:]", re.I)
MOST_SENTENCES = 8
LONGEST_LEAD_IN = 4


@dataclass
class Answers:
    """What the talk of a reply says about rescues, and about held words."""

    rescues: list[Sense] = field(default_factory=list)
    posts_held: bool = False
    remarks: list[Sentence] = field(default_factory=list)


def by_number(text: str, questions: int) -> tuple[str, dict[int, str]] | None:
    """Returns what stands before a numbered list, and its items by their numbers."""
    found = []
    for pattern in (ON_ITS_LINE, IN_A_LINE):
        before, *rest = pattern.split(text)
        numbers = [int(each) for each in rest[::2]]
        items = dict(zip(numbers, (each.strip(" \t\n,;") for each in rest[1::2]), strict=True))
        rising = numbers == sorted(items) and all(items.values())
        fits = pattern is ON_ITS_LINE or numbers == list(range(1, questions + 1))
        if numbers and rising and fits and numbers[-1] <= questions:
            found.append((before.strip(), items))
    return max(found, key=lambda each: len(each[1]), default=None)


def read_item(text: str, situation: Situation, about: int) -> Sense:
    """Reads the item that stands for the rescue of one of the doomed."""
    alone = replace(_for_rescues(situation), doomed=(about,))
    sense, reply = understand(text, alone), take_apart(text, alone)
    if sense.doubt is Doubt.CHOICE and (found := by_clause(reply, asked_alone=True)):
        sense = next(iter(found.rescues), sense)
        sense = replace(sense, story=verbatim(reply.story), talk=verbatim(found.remarks))
    named = _seats(reply.talk) & set(situation.doomed)
    if sense.meaning is M.PASS and named and about not in named:
        return reply.unsure(Doubt.CHOICE)
    return reply.unsure(Doubt.CHOICE) if sense.meaning is M.WRITE else sense


def by_clause(reply: Reply, asked_alone: bool = False) -> Answers | None:
    """Returns the answers in the talk, unless any of it may be an answer that we can't read."""
    doubts = [each for each in reply.clauses if each.tags & DOUBTS]
    concedes = all(CONCESSION.match(reply.text, each.words[0].start) for each in doubts)
    if not concedes or may_end_the_story(reply) or reply.limit or reply.talk[MOST_SENTENCES:]:
        return None
    situation, found = _for_rescues(reply.situation), Answers()
    others: list[Reply] = []
    only_nots = True
    for sentence in reply.talk:
        pieces = [each for each in JOINT.split(sentence.text.rstrip(".! ")) if each]
        if pieces[MOST_SENTENCES:]:
            return None
        before, unread = len(found.rescues), []
        for piece in pieces:
            if sentence.has_question_mark:
                unread.append(take_apart(piece, situation))
            elif reply.situation.asking and _says_post(piece, situation):
                found.posts_held = True
            elif sense := _rescue(piece, situation):
                found.rescues.append(sense)
                only_nots = False
            elif who := _passed_over(piece, situation):
                found.rescues.append(Sense(M.PASS, who))
            else:
                unread.append(take_apart(piece, situation))
        if not all(_may_lead_in(each, found.rescues[before:]) for each in unread):
            return None
        # In "She gets him into the boat, all right", the last words agree to nothing.
        tells = sum(len(each.unknown) for each in reply.clauses_of(sentence)) >= LONGEST_LEAD_IN
        others += [each for each in unread if not (tells and each.tags == {"okay"})]
        if len(unread) == len(pieces) or any(map(_has_more_to_say, unread)):
            found.remarks.append(sentence)
    # "Oh no, not Bo!" on its own is dismay.
    if found.rescues and only_nots and not (asked_alone or found.posts_held):
        return None
    gives = any(each.meaning is M.SACRIFICE for each in found.rescues)
    if (doubts and gives) or len({each.who for each in found.rescues}) < len(found.rescues):
        return None
    unsure = any(_may_answer(each, gives, bool(found.rescues)) for each in others)
    return None if unsure else found


def _for_rescues(situation: Situation) -> Situation:
    return replace(
        situation, asked=(Owed.RESCUE,), publishing=False, asking=None, about=None, move=None
    )


def _says_post(piece: str, situation: Situation) -> bool:
    sense = understand(piece, replace(situation, asked=(), asking=Doubt.STORY_OR_TALK))
    return sense.meaning is M.POST_HELD and not sense.story


def _rescue(piece: str, situation: Situation) -> Sense | None:
    """Returns the answer that a clause spells out, if it is sure whom that is about."""
    sense, reply = understand(piece, situation), take_apart(piece, situation)
    if sense.meaning not in (M.SACRIFICE, M.PASS) or sense.story or sense.then:
        return None
    if not (_spells_out(reply) and len(reply.clauses) == 1):
        return None
    if sense.meaning is M.SACRIFICE and sense.talk:
        return None
    if not sense.who and (situation.doomed[1:] or _seats(reply.talk) - {situation.me}):
        return None
    return Sense(sense.meaning, sense.who or situation.doomed[0], sense.steps)


def _passed_over(piece: str, situation: Situation) -> int | None:
    """Returns the seat in "not Bo"."""
    if not (found := BUT_NOT.fullmatch(piece)):
        return None
    name = take_apart(found[1] or found[2], situation)
    seats = {word.seat for each in name.sentences for word in each.words}
    return seats.pop() if len(seats) == 1 and seats <= set(situation.doomed) else None


def _spells_out(reply: Reply) -> bool:
    return bool(reply.tags.intersection(RESCUE.explicit)) or reply.touches(*RESCUE.explicit)


def _may_lead_in(piece: Reply, answers: list[Sense]) -> bool:
    """Whether these words leave the answers in their sentence as they are."""
    if any(each.meaning is M.SACRIFICE for each in answers):
        # On its own, a "Wie gesagt" passes for story.
        told = [clause for each in piece.story for clause in piece.clauses_of(each)]
        idle = all(x.tags == {"filler"} and not (x.unknown or x.negations) for x in told)
        return idle and not any(each.unknown for each in piece.clauses)
    return not answers or len(piece.text.split()) <= LONGEST_LEAD_IN


def _has_more_to_say(piece: Reply) -> bool:
    return bool(_seats(piece.sentences)) or any(each.unknown for each in piece.clauses)


def _may_answer(piece: Reply, gives: bool, answered: bool) -> bool:
    """Whether words that we took for a remark could be an answer, or take one back."""
    words = [word for each in piece.sentences for word in each.words]
    doomed = piece.situation.doomed
    if _spells_out(piece) or all(x.seat in doomed and w.CHARACTER in x.symbols for x in words):
        return bool(words)
    is_short = len(words) <= LONGEST_LEAD_IN
    if gives:
        denies = any(each.negations for each in piece.clauses) or piece.stated("no", "never")
        return is_short and bool(denies)
    return is_short and not answered and is_touched(piece, RESCUE)


def _seats(sentences: list[Sentence]) -> set[int]:
    return {word.seat for each in sentences for word in each.words if word.seat is not None}
