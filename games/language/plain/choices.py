"""Decides between the choices of a question: yes or no, accept or back down, and the like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.reply import Reply
from games.language.plain.sense import Meaning

M = Meaning


@dataclass(frozen=True)
class Choices:
    """What the tags of the phrase book mean as answers to one question."""

    # Answers that say what they choose, and those that only nod or shake the head.
    explicit: Mapping[str, Meaning]
    nods: Mapping[str, Meaning] = field(default_factory=dict)
    # What an answer means with "not". One that is missing here then means nothing.
    opposites: Mapping[Meaning, Meaning] = field(default_factory=dict)
    # Nods that count only if all else in the reply is understood.
    faint: frozenset[str] = frozenset()
    # Moves that no "but", question or contrary nod may go with.
    grave: frozenset[Meaning] = frozenset()
    # Tags that are known here, and choose nothing by themselves.
    idle: frozenset[str] = frozenset()
    # Tags that count although they ask: "Can somebody else do this one?"
    asking: frozenset[str] = frozenset()

    @property
    def tags(self) -> frozenset[str]:
        return self.idle.union(self.explicit, self.nods)


class Vote(NamedTuple):
    meaning: Meaning | None
    tag: str
    clause: Clause


def choose(reply: Reply, choices: Choices) -> Meaning | None:
    """Returns the one choice that the reply surely makes, if there is one."""
    explicit, nods = _votes(reply, choices, choices.explicit), _votes(reply, choices, choices.nods)
    votes = explicit or nods
    meanings = {vote.meaning for vote in votes}
    if len(meanings) != 1 or (meaning := meanings.pop()) is None:
        return None
    if all(reply.is_hedged(vote.clause) for vote in votes) or _is_gainsaid(reply, choices, meaning):
        return None
    if meaning in choices.grave:
        contrary = any(vote.meaning is not meaning for vote in nods)
        if contrary or _has_reservation(reply, votes[0].clause):
            return None
    return meaning if explicit or _nod_holds(reply, choices, nods) else None


def is_touched(reply: Reply, choices: Choices) -> bool:
    """Whether the reply, other than in a question, has words that could be an answer."""
    return any(
        clause.tags.intersection(choices.explicit) or clause.said.intersection(choices.nods)
        for clause in reply.clauses
        if not clause.is_question
    )


def _votes(reply: Reply, choices: Choices, meanings: Mapping[str, Meaning]) -> list[Vote]:
    return [
        Vote(_turned(meanings[tag], clause, choices), tag, clause)
        for clause in reply.clauses
        for tag in sorted(clause.said.intersection(meanings))
        if not clause.is_question or tag in choices.asking
    ]


def _turned(meaning: Meaning, clause: Clause, choices: Choices) -> Meaning | None:
    """Applies a clause's negation. Among unknown words, nobody knows what it negates."""
    if not clause.negations:
        return meaning
    return choices.opposites.get(meaning) if clause.negations == 1 and not clause.unknown else None


def _is_gainsaid(reply: Reply, choices: Choices, meaning: Meaning) -> bool:
    """Whether a clause that is only partly understood seems to choose otherwise."""
    for clause in reply.clauses:
        if clause.unknown and not clause.is_question and not clause.said & DOUBTS:
            for tag in clause.tags.intersection(choices.explicit):
                other = choices.explicit[tag]
                if (choices.opposites.get(other) if clause.negations else other) is not meaning:
                    return True
    return False


def _has_reservation(reply: Reply, answer: Clause) -> bool:
    after = [each for each in reply.clauses if each.words[0].start > answer.words[0].start]
    return any(
        ("but" in each.tags and (each.unknown or each.negations or each is not after[-1]))
        or each.said & DOUBTS
        for each in after
    )


def _nod_holds(reply: Reply, choices: Choices, nods: list[Vote]) -> bool:
    """A nod may be about something else: "Yes, I got the mail", "OK, what happens now?"."""
    if any(each.is_question and each.unknown for each in reply.clauses):
        return False
    if reply.tags & (DOUBTS | {"later", "noted"}):
        return False
    unread = [each for each in reply.clauses if each.unknown]
    if all(vote.tag in choices.faint for vote in nods):
        return not unread and not reply.story
    if not unread:
        return True
    leads = nods[0].clause.words[0].start < unread[0].words[0].start
    if nods[0].meaning in choices.opposites.values() and nods[0].tag in ("no", "never"):
        return leads or nods[0].clause is reply.clauses[-1]
    off_topic = any(each.sentence.cues & {"life"} or each.negations for each in unread)
    return leads and not off_topic and not any("but" in each.tags for each in unread)
