"""A reply taken apart: its story, its talk, and what the clauses of that talk say."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from games.language.plain import fiction
from games.language.plain import words as w
from games.language.plain.clauses import DOUBTS, Clause, read_clauses
from games.language.plain.limits import find_limit
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.sense import Doubt, Meaning, Sense, Situation
from games.language.plain.sentences import Gap, Sentence, split, verbatim
from games.rules.state import Owed

WRITINGS = {Owed.FRAME, Owed.NARRATE, Owed.EXIT, Owed.FINALE, Owed.CREDITS, Owed.REWRITE}
# Answers stand at the start or the end of a mail, so only so many sentences there are read.
EDGE = 7
ANSWER_WEIGHT, REQUEST_WEIGHT, DESCRIBING_WEIGHT = -9.0, -3.5, 3.0
# What a sentence gains toward story where writing was asked for, and by each word of its length.
ASKED_FOR, PER_WORD, MOST_FOR_LENGTH = 0.6, 0.05, 1.0


class Reply:
    """`answers` are the tags that answer what was asked; `requests` can be said at any time."""

    def __init__(
        self, text: str, situation: Situation, answers: frozenset[str], requests: frozenset[str]
    ) -> None:
        self.text, self.situation = text, situation
        self.answers, self.wanted = answers, answers | requests
        self.roster = Roster(situation)
        self.setting = fiction.setting_words(situation.setting)
        self.casting = Owed.CAST in situation.asked
        self._read: dict[tuple[int, int], list[Clause]] = {}
        sentences = self._peeled(split(text, self.roster))
        weights = self._weights(sentences)
        self.limit, hidden = find_limit(sentences, weights)
        self.private = [sentences[n] for n in hidden]
        self.sentences = [each for n, each in enumerate(sentences) if n not in hidden]
        weights = [each for n, each in enumerate(weights) if n not in hidden]
        kinds = fiction.sort_out(self.sentences, weights)
        self.is_clear = fiction.is_clear(kinds, weights)
        self.story = [each for each, kind in zip(self.sentences, kinds, strict=True) if kind]
        self.talk = [each for each, kind in zip(self.sentences, kinds, strict=True) if not kind]

    @cached_property
    def clauses(self) -> list[Clause]:
        """The clauses of the talk."""
        edges = self.talk[:EDGE] + self.talk[EDGE:][-EDGE:]
        return [clause for sentence in edges for clause in self.clauses_of(sentence)]

    @cached_property
    def tags(self) -> frozenset[str]:
        """All that the talk may be saying, surely or not."""
        return frozenset().union(*(clause.tags for clause in self.clauses))

    def clauses_of(self, sentence: Sentence) -> list[Clause]:
        span = sentence.start, sentence.end
        if span not in self._read:
            self._read[span] = read_clauses(sentence, self.wanted, self.roster)
        return self._read[span]

    def stated(self, *tags: str, asking_too: bool = False) -> list[Clause]:
        """Returns the clauses that say one of these things, with no "not", "if" or "maybe"."""
        return [
            clause
            for clause in self.clauses
            if clause.said.intersection(tags)
            and not clause.negations
            and (asking_too or not clause.is_question)
            and not self.is_hedged(clause)
        ]

    def is_hedged(self, clause: Clause) -> bool:
        """Whether its sentence has a hedge, or the reply a condition or second thoughts."""
        return any(
            other.said & (DOUBTS if other.sentence is clause.sentence else {"condition"})
            or ("retraction" in other.said and other.sentence.start > clause.sentence.start)
            for other in self.clauses
        )

    def sense(self, meaning: Meaning, **details: Any) -> Sense:
        """Returns this meaning with the reply's words. A bare answer is not repeated as talk."""
        is_move = meaning not in (Meaning.WRITE, Meaning.TALK, Meaning.UNSURE)
        bare = not any(clause.unknown or clause.is_question for clause in self.clauses)
        talk = [] if is_move and bare and len(self.talk) <= 2 * EDGE else self.talk
        whole = Sense(meaning, story=verbatim(self.story), talk=verbatim(talk))
        return replace(whole, **details)

    def unsure(self, doubt: Doubt, **details: Any) -> Sense:
        return self.sense(Meaning.UNSURE, doubt=doubt, **details)

    def _weigh(self, sentence: Sentence) -> float:
        if not sentence.words and not sentence.has_speech:
            return 0
        cues = fiction.DESCRIPTION if self.casting else fiction.STORY
        weight = fiction.weigh(sentence, cues, self.setting)
        if self.casting and not sentence.has_question_mark:
            tags = {m.tag for each in sentence.stretches for m in phrasebook().casting.find(each)}
            weight += DESCRIBING_WEIGHT * len(tags & {"naming", "person", "trait"})
        if weight >= 0:
            weight += min(PER_WORD * len(sentence.words), MOST_FOR_LENGTH)
        return weight + ASKED_FOR * bool(WRITINGS.intersection(self.situation.asked))

    def _weights(self, sentences: list[Sentence]) -> list[float]:
        """Weighs the sentences. From either end inward, answers and courtesies count as talk."""
        weights = [self._weigh(sentence) for sentence in sentences]
        as_answer: dict[int, float] = {}
        places = range(len(sentences))
        for edge in (places[:EDGE], places[::-1][:EDGE]):
            for n in edge:
                as_answer[n] = self._as_answer(sentences[n], weights[n], is_last=n == places[-1])
                if as_answer[n] > fiction.CLEAR:
                    break
        return [as_answer.get(n, weight) for n, weight in enumerate(weights)]

    def _as_answer(self, sentence: Sentence, weight: float, is_last: bool) -> float:
        if sentence.has_speech or not sentence.words:
            return weight
        clauses = self.clauses_of(sentence)
        if is_last and sentence.gap and self._is_signature(sentence):
            return ANSWER_WEIGHT
        said = frozenset().union(*(clause.said for clause in clauses))
        if not any(clause.unknown for clause in clauses):
            if said & (self.answers | {"greeting", "courtesy"}):
                return ANSWER_WEIGHT
            return min(weight, 0) + REQUEST_WEIGHT if said & (self.wanted | DOUBTS) else weight
        firm = frozenset().union(*(phrase.firm for each in clauses for phrase in each.phrases))
        if firm & self.wanted:
            return min(weight, 1) + 1.5 * REQUEST_WEIGHT
        return weight + REQUEST_WEIGHT * bool(said & self.answers and weight < fiction.SPEECH)

    def _is_signature(self, sentence: Sentence) -> bool:
        player = self.situation.names.all[self.situation.me - 1].player
        own = {w.spelling(word) for word in w.WORD.findall(player)}
        return all(word.symbols[0] in own for word in sentence.words)

    def _peeled(self, sentences: list[Sentence]) -> list[Sentence]:
        """Cuts an answer, greeting or lead-in off the front of the first sentence of story."""
        for n, sentence in enumerate(sentences[:EDGE]):
            if (stretches := self._opening(sentence)) and stretches < len(
                sentence.stretches
            ) + bool(sentence.has_speech):
                head, rest = sentence.cut(stretches)
                if self._weigh(rest) >= 2 * fiction.CLEAR and not self._goes_on(rest):
                    if head.text.endswith(":"):
                        rest.gap = Gap.LINE
                    return [*sentences[:n], head, rest, *sentences[n + 1 :]]
            if self._as_answer(sentence, self._weigh(sentence), is_last=False) > fiction.CLEAR:
                break
        return sentences

    def _goes_on(self, rest: Sentence) -> bool:
        """Whether the rest of a sentence belongs with its opening: "Yes, but…", "Yes, I accept"."""
        first = self.clauses_of(rest)[:1]
        return any(
            each.said & self.wanted
            or (
                (each.phrases and each.phrases[0].words[0] == each.words[0])
                and each.phrases[0].tags & (DOUBTS | {"but", "joint"})
            )
            for each in first
        )

    def _opening(self, sentence: Sentence) -> int:
        """Returns how many stretches at the start of the sentence can only be for the table."""
        if not sentence.words or sentence.text[: sentence.words[0].start - sentence.start].strip():
            return 0
        for n, stretch in enumerate(sentence.stretches[:4], 1):
            if self.text[stretch[-1].end : stretch[-1].end + 2] in (": ", ":\n"):
                head = sentence.cut(n)[0]
                if "lead_in" in head.cues or self._weigh(head) <= -2 * fiction.CLEAR:
                    return n
        clauses = self.clauses_of(sentence)
        plain = min((each.stretch for each in clauses if each.unknown), default=len(clauses))
        telling = self.answers | {"greeting", "courtesy"}
        ends = [
            each.stretch + 1 for each in clauses if each.stretch < plain and each.tags & telling
        ]
        return max(ends, default=0)
