"""Decides between the choices of a question: yes or no, accept or back down, and the like."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.reply import Reply
from games.language.plain.sense import Doubt, Meaning

M = Meaning
NOES = frozenset({"no", "never", "unwilling"})
# A "not" beside one of these only says no once more.
DECLINING = NOES | {"pass", "refuse", "spare_me"}
YES_OR_NO = NOES | {"yes"}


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
    if echo := _echo(reply, choices):
        return _chosen(reply, choices, [echo], [])
    explicit, nods = _votes(reply, choices, choices.explicit), _votes(reply, choices, choices.nods)
    if any(vote.tag == "support" for vote in explicit) or reply.hinted("support"):
        # Whoever roots for someone does keep their character out of it.
        explicit = [vote for vote in explicit if vote.tag != "stay_out"]
    if len(explicit) > 1 and _only_waves_off(explicit[0], reply):
        explicit = explicit[1:]
    loose = _loose_votes(reply, choices)
    if chosen := {vote.meaning for vote in explicit + loose} - {None}:
        # To rule out another choice is no doubt about this one: "Not an ally, just a fan".
        explicit = [
            vote for vote in explicit if vote.meaning or not _rules_out(vote, choices, chosen)
        ]
    if explicit:
        return _chosen(reply, choices, explicit, nods)
    meaning = _chosen(reply, choices, loose or nods, nods, by_hint=bool(loose))
    if meaning is None or _leans_otherwise(reply, choices, meaning):
        return None
    if loose:
        plain = "later" not in reply.tags and not _has_reservation(reply, loose[-1].clause)
        return meaning if plain else None
    return meaning if _nod_holds(reply, choices, nods) else None


def _only_waves_off(vote: Vote, reply: Reply) -> bool:
    """Whether it is the "Neither" of "Neither. I stand with Bo", said to our question back."""
    opens = vote.clause is reply.clauses[0] and len(vote.clause.words) <= 2
    return opens and vote.tag == "stay_out" and reply.situation.asking is Doubt.STORY_OR_TALK


def _rules_out(vote: Vote, choices: Choices, chosen: set[Meaning | None]) -> bool:
    plain = vote.clause.negations == 1 and vote.tag not in DECLINING
    return plain and choices.explicit[vote.tag] not in chosen


def _echo(reply: Reply, choices: Choices) -> Vote | None:
    """Reads a choice that is asked and then answered: "Back down? Never"."""
    for asked, answer in pairwise(reply.clauses):
        tags = sorted(asked.said.intersection(choices.explicit))
        if tags and asked.is_question and not answer.is_question and answer.said & YES_OR_NO:
            meaning = choices.explicit[tags[0]]
            if asked.unknown or asked.negations or answer.negations or answer.unknown:
                return Vote(None, tags[0], answer)
            agrees = "yes" in answer.said
            return Vote(meaning if agrees else choices.opposites.get(meaning), tags[0], answer)
    return None


def _loose_votes(reply: Reply, choices: Choices) -> list[Vote]:
    """Returns the votes of firm hints, or else those of phrases among a few unknown words."""
    hints = reply.hinted(*choices.explicit) + reply.hinted(*choices.asking, asking_too=True)
    votes = []
    for hint in hints:
        meaning, clause = choices.explicit[hint.tag], reply.clause_at(hint)
        # What stands before it may make it somebody else's: "Carol said I save him".
        if meaning not in choices.grave or all(x.start >= hint.start for x in clause.unknown):
            votes.append(Vote(meaning, hint.tag, clause))
    votes = votes or [
        Vote(choices.explicit[tag], tag, clause)
        for clause in reply.clauses
        if reply.situation.is_choosing or clause.sentence.cues & {"table", "game", "aloud"}
        for tag in sorted(clause.nearly_said.intersection(choices.explicit))
        if not (clause.is_question or choices.explicit[tag] in choices.grave)
        and not reply.is_hedged(clause)
    ]
    return [vote for vote in votes if not _is_only_wished(reply, vote.clause)]


def _is_only_wished(reply: Reply, clause: Clause) -> bool:
    """Whether a "but" takes it back: "I'd love to save him, but not this time"."""
    sentence, start = clause.sentence, clause.words[0].start
    buts = [each.words[0].start for each in reply.clauses_of(sentence) if "but" in each.tags]
    wishes = [words[m.start].start for m, words in sentence.found if m.tag == "wishing"]
    return bool(buts and wishes) and max(start, min(wishes)) < buts[0]


def _chosen(
    reply: Reply, choices: Choices, votes: list[Vote], nods: list[Vote], by_hint: bool = False
) -> Meaning | None:
    """Returns what all these votes are for, unless the rest of the reply casts doubt on it."""
    meanings = {vote.meaning for vote in votes}
    if len(meanings) != 1 or (meaning := meanings.pop()) is None:
        return None
    hedged = all(reply.is_hedged(vote.clause) for vote in votes)
    if (hedged and not by_hint) or _is_gainsaid(reply, choices, meaning):
        return None
    if meaning in choices.grave and any(vote.meaning is not meaning for vote in nods):
        return None
    if meaning is M.PUBLIC_YES and reply.tags & NOES:
        return None
    if meaning in choices.grave and _has_reservation(reply, votes[-1].clause):
        return None
    return meaning


def _leans_otherwise(reply: Reply, choices: Choices, meaning: Meaning) -> bool:
    """Whether any hint points to another choice: "Yes. Bo hands over the keys"."""
    hints = [each for each in reply.hints if not _is_only_wished(reply, reply.clause_at(each))]
    hints += reply.story_hints if reply.situation.is_closed else []
    return any(
        choices.explicit.get(hint.tag, meaning) is not meaning
        and not hint.negated
        and {hint.tag, meaning} != {"stay_out", M.SUPPORT}
        for hint in hints
    )


def is_touched(reply: Reply, choices: Choices) -> bool:
    """Whether the reply, other than in a question, has words that could be an answer."""
    hinted = any(
        hint.tag in choices.explicit and not reply.clause_at(hint).is_question
        for hint in reply.hints
    )
    return hinted or any(
        clause.tags.intersection(choices.explicit) or clause.said.intersection(choices.nods)
        for clause in reply.clauses
        if not clause.is_question
    )


def _votes(reply: Reply, choices: Choices, meanings: Mapping[str, Meaning]) -> list[Vote]:
    return [
        Vote(_turned(tag, meanings[tag], clause, choices), tag, clause)
        for clause in reply.clauses
        for tag in sorted(clause.said.intersection(meanings))
        if not clause.is_question or (tag in choices.asking and not clause.only_wonders)
        if not _is_only_wished(reply, clause)
    ]


def _turned(tag: str, meaning: Meaning, clause: Clause, choices: Choices) -> Meaning | None:
    """Applies a clause's negation. Among unknown words, nobody knows what it negates."""
    if not clause.negations:
        return meaning
    if clause.unknown or clause.negations > 1:
        return None
    if tag in DECLINING:
        # "No don't" is no, and "can't, pass" without its comma is no yes.
        return meaning if tag == "no" else None
    return choices.opposites.get(meaning)


def _is_gainsaid(reply: Reply, choices: Choices, meaning: Meaning) -> bool:
    """Whether a clause that is only partly understood seems to choose otherwise."""
    for clause in reply.clauses:
        passed = clause.is_question or clause.said & DOUBTS or _is_only_wished(reply, clause)
        if clause.unknown and not passed:
            for tag in clause.tags.intersection(choices.explicit):
                other = choices.explicit[tag]
                if (other is meaning) == bool(clause.negations):
                    return True
    return any(
        choices.explicit[hint.tag] is not meaning and {hint.tag, meaning} != {"stay_out", M.SUPPORT}
        for hint in reply.hinted(*choices.explicit)
        if reply.clause_at(hint).unknown and not _is_only_wished(reply, reply.clause_at(hint))
    )


def _has_reservation(reply: Reply, answer: Clause) -> bool:
    after = [each for each in reply.clauses if each.words[0].start > answer.words[0].start]
    return any(
        ("but" in each.tags and (each.unknown or each.negations or each is not after[-1]))
        or each.said & (DOUBTS - {"guess"})
        for each in after
    )


def _nod_holds(reply: Reply, choices: Choices, nods: list[Vote]) -> bool:
    """A nod may be about something else: "Yes, I got the mail", "OK, what happens now?"."""
    if any(each.is_question and each.unknown for each in reply.clauses):
        return False
    if reply.tags & (DOUBTS - {"guess"} | {"later", "noted"}):
        return False
    unread = [each for each in reply.clauses if each.unknown]
    if all(vote.tag in choices.faint for vote in nods):
        # "Ugh, fine. Ada drags him out" acts out what it nods to.
        told = {choices.explicit.get(each.tag) for each in reply.story_hints if not each.negated}
        return not unread and (not reply.story or told == {nods[0].meaning})
    if reply.story and nods[0].tag == "no" and "!" in nods[0].clause.sentence.text:
        return False  # a cry, as likely as an answer
    if not unread:
        return True
    leads = nods[0].clause.words[0].start < unread[0].words[0].start
    if nods[0].meaning in choices.opposites.values() and nods[0].tag in ("no", "never"):
        return leads or nods[0].clause is reply.clauses[-1]
    off_topic = any(each.sentence.cues & {"life"} or each.negations for each in unread)
    last = nods[-1]
    if last.clause is reply.clauses[-1] and last.tag == "yes" and not (leads or off_topic):
        return True  # "He saved me earlier, so yes"
    return leads and not off_topic and not any("but" in each.tags for each in unread)
