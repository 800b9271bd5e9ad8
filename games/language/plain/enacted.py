"""Keeps as story the fiction that is itself an answer: "Cyd helps Bo and looks for a stone"."""

from dataclasses import replace
from itertools import pairwise

from games.language.plain import words as w
from games.language.plain.fiction import OUTSIDE, PLAIN_STORY, paragraphs
from games.language.plain.reply import Reply
from games.language.plain.sense import Sense
from games.language.plain.sentences import Gap, Sentence, verbatim

LONGEST_REASON = 7
SPOKEN_TO_THE_TABLE = OUTSIDE | {"address", "aloud"}


def with_enacted(sense: Sense, reply: Reply) -> Sense | None:
    """Returns the sense with all that fiction as its story, or None if there is none."""
    story = set(reply.story)
    enacted: set[Sentence] = set()
    for places in paragraphs(reply.sentences):
        told = [reply.sentences[n] for n in places if _is_narration(reply.sentences[n], story)]
        # "Cyd helps Bo" alone is only the answer.
        clauses = [clause for each in told[:3] for clause in reply.clauses_of(each)]
        more = any(x.unknown or any(phrase.gap[1:] for phrase in x.phrases) for x in clauses)
        if more and any(map(_is_own_deed, told)):
            vivid = {each for each in told if reply.weights[each] >= PLAIN_STORY}
            enacted.update(x for x in told if x not in story and (x in vivid or _is_about_them(x)))
    # A "she" needs the sentence that says who: "Cyd stands with Ada. She lowers the torch."
    enacted.update(
        answer
        for answer, told in pairwise(reply.sentences)
        if answer not in story and told in story and _leads_to(answer, told, reply.situation.me)
    )
    if not enacted:
        return None
    story |= enacted
    return replace(
        sense,
        story=verbatim(each for each in reply.sentences if each in story),
        talk=verbatim(each for each in reply.sentences if each not in story) if sense.talk else "",
    )


def _is_narration(sentence: Sentence, story: set[Sentence]) -> bool:
    return sentence in story or not sentence.cues & SPOKEN_TO_THE_TABLE


def _leads_to(answer: Sentence, told: Sentence, me: int) -> bool:
    own = any(word.seat == me and w.PLAYER not in word.symbols for word in answer.words)
    narrates = "acting" in answer.cues and not answer.cues & SPOKEN_TO_THE_TABLE - {"chat"}
    narrates = narrates and "nod" not in answer.cues
    nameless = bool(told.cues & {"acting", "third_person"})
    nameless = nameless and not any(w.ME in word.symbols for word in told.words)
    return own and narrates and nameless and told.gap is not Gap.PARAGRAPH


def _is_own_deed(sentence: Sentence) -> bool:
    own = bool(sentence.words) and {w.ME, w.CHARACTER} <= set(sentence.words[0].symbols)
    # "Cyd has had enough of them all" tells of her; "Cyd would never help" only gives a reason.
    reasons = sentence.cues & {"reasoning", "stating"}
    tells = not reasons or (
        len(sentence.words) > LONGEST_REASON and "supposing" not in sentence.cues
    )
    return own and "acting" in sentence.cues and tells


def _is_about_them(sentence: Sentence) -> bool:
    leads_in = sentence.text.endswith(":")
    return bool(sentence.cues & {"acting", "narrating", "reasoning"}) and not leads_in
