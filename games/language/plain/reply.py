"""A reply taken apart: its story, its talk, and what the clauses of that talk say."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from games.language.plain import fiction
from games.language.plain import words as w
from games.language.plain.calls import Call, likeliest_call
from games.language.plain.clarity import is_clear, is_clear_by_cues, set_apart
from games.language.plain.clauses import DOUBTS, Clause
from games.language.plain.context import in_their_places
from games.language.plain.hints import Hint
from games.language.plain.limits import find_limit
from games.language.plain.sense import Doubt, Meaning, Sense, Situation
from games.language.plain.sentences import Sentence, verbatim
from games.language.plain.sorting import EDGE, Sorter


class Reply:
    """`answers` are the tags that answer what was asked; `requests` can be said at any time."""

    def __init__(
        self, text: str, situation: Situation, answers: frozenset[str], requests: frozenset[str]
    ) -> None:
        self.text, self.situation, self.answers = text, situation, answers
        self.sorter = sorter = Sorter(situation, answers, requests)
        self.clauses_of, self.hints_of = sorter.clauses_of, sorter.hints_of
        sentences = sorter.sentences(text)
        weights = sorter.weights(sentences)
        self.limit, hidden = ("", set()) if situation.all_story else find_limit(sentences, weights)
        self.private = [each for n, each in enumerate(sentences) if n in hidden]
        self.sentences = [each for n, each in enumerate(sentences) if n not in hidden]
        self.hides_story = any(weights[n] >= fiction.VIVID for n in hidden)
        weights = [each for n, each in enumerate(weights) if n not in hidden]
        self.weights = dict(zip(self.sentences, weights, strict=True))
        weights = weights if sorter.casting else in_their_places(sorter, self.sentences, weights)
        kinds = fiction.sort_out(self.sentences, weights)
        judge = is_clear_by_cues if sorter.casting else is_clear
        self.is_clear = not self.hides_story and judge(self.sentences, kinds, weights)
        self._apart = {self.sentences[n] for n in set_apart(self.sentences, kinds, weights)}
        self.story = [each for each, kind in zip(self.sentences, kinds, strict=True) if kind]
        self.talk = [each for each, kind in zip(self.sentences, kinds, strict=True) if not kind]

    @cached_property
    def clauses(self) -> list[Clause]:
        """The clauses of the talk."""
        return [clause for sentence in _edges(self.talk) for clause in self.clauses_of(sentence)]

    @cached_property
    def hints(self) -> list[Hint]:
        """The hints in the talk."""
        return [hint for sentence in _edges(self.talk) for hint in self.hints_of(sentence)]

    @cached_property
    def story_hints(self) -> list[Hint]:
        return [hint for sentence in _edges(self.story) for hint in self.hints_of(sentence)]

    @cached_property
    def call(self) -> Call | None:
        """The sentence that is most like a call for dice."""
        return likeliest_call(self.sorter, self.sentences)

    @cached_property
    def tags(self) -> frozenset[str]:
        """All that the talk may be saying, surely or not."""
        return frozenset().union(*(clause.tags for clause in self.clauses))

    @cached_property
    def cues(self) -> frozenset[str]:
        """The cues in the talk."""
        return frozenset().union(*(sentence.cues for sentence in self.talk))

    @cached_property
    def until(self) -> str:
        """The words in the talk that say until when."""
        # In "Ich bin ab morgen bis Freitag weg", what looks like the return is the start.
        tag = "until" if "until" in self.cues else "back_on"
        spans = [
            (stretch[match.start + (tag == "back_on")].start, stretch[match.end - 1].end)
            for sentence in self.talk
            for match, stretch in sentence.found
            if match.tag == tag
        ]
        start, end = min(spans, key=lambda span: (span[0], -span[1]), default=(0, 0))
        return self.text[start:end]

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

    def hinted(self, *tags: str, asking_too: bool = False) -> list[Hint]:
        """Returns the firm hints of these things that have no "not", "if" or "maybe"."""
        return [
            hint
            for hint in self.hints
            if hint.tag in tags
            and hint.firm
            and not hint.negated
            and not self.only_wonders(hint)
            and (asking_too or not self.clause_at(hint).is_question)
            and not self.is_hedged(self.clause_at(hint), but_for=hint)
        ]

    def touches(self, *tags: str) -> bool:
        """Whether the talk has any hint of these things, other than to ask how they work."""
        return any(h.tag in tags and not (h.negated or self.only_wonders(h)) for h in self.hints)

    def clause_at(self, hint: Hint) -> Clause:
        return next(c for c in self.clauses_of(hint.sentence) if c.words[-1].end >= hint.end)

    def only_wonders(self, hint: Hint) -> bool:
        return self.clause_at(hint).only_wonders

    def is_hedged(self, answer: Clause, but_for: Hint | None = None) -> bool:
        """Whether its sentence has a hedge, or the reply a condition, irony or second thoughts."""
        sentence = answer.sentence
        if "figurative" in sentence.cues and any(
            each.unknown for each in self.clauses_of(sentence)
        ):
            return True  # "I accept that she is right"
        buts = [each.words[0].start for each in self.clauses_of(sentence) if "but" in each.tags]
        for clause in self.clauses:
            later = clause.words[0].start > answer.words[0].start
            doubts = {"condition", "irony", "retraction"} if later else {"condition", "irony"}
            # A "but" ends the doubt before it: "I wish I could, but no".
            overcome = any(clause.words[0].start < but <= answer.words[0].start for but in buts)
            if clause.sentence is sentence and not overcome:
                # A guess in the reason is no doubt about the answer: "No, my boss might see it".
                doubts |= DOUBTS - {"guess"} if later and clause.unknown[1:] else DOUBTS
            # Being in doubt is why they want more time.
            waits = but_for and but_for.tag == "extend"
            for phrase in clause.phrases if clause is answer or not waits else ():
                start = phrase.words[0].start
                own = (
                    but_for
                    and but_for.start <= start
                    and (waits or (start < but_for.end and start not in but_for.gap))
                )
                if phrase.tags & doubts and not own:
                    return True
        return False

    def speaks_to_a_player(self, sentence: Sentence) -> bool:
        """Whether it thanks or apologises to another player by their own name: "Sorry, Nora!"."""
        named = any(
            word.seat not in (None, self.situation.me) and w.CHARACTER not in word.symbols
            for word in sentence.words
        )
        return named and any("courtesy" in each.tags for each in self.clauses_of(sentence))

    def sense(self, meaning: Meaning, **details: Any) -> Sense:
        """Returns this meaning with the reply's words. A bare answer is not repeated as talk."""
        is_move = meaning not in (Meaning.WRITE, Meaning.TALK, Meaning.UNSURE)
        bare = not any(clause.unknown or clause.is_question for clause in self.clauses)
        bare = bare and not any(map(self.speaks_to_a_player, _edges(self.talk)))
        talk = [] if is_move and bare and len(self.talk) <= 2 * EDGE else self.talk
        whole = Sense(meaning, story=verbatim(self.story), talk=verbatim(talk))
        return replace(whole, **details)

    def story_or_talk(self) -> Sense:
        """Returns that question. If it was story, only a cut that we are sure of may stand."""
        sure = [
            x for x in self.talk if x in self._apart or self.weights[x] <= 2 * fiction.SURE_TALK
        ]
        sure = sure if self.story else []
        story = verbatim(each for each in self.sentences if each not in sure)
        return self.unsure(Doubt.STORY_OR_TALK, story=story, talk=verbatim(sure))

    def unsure(self, doubt: Doubt, **details: Any) -> Sense:
        return self.sense(Meaning.UNSURE, doubt=doubt, **details)


def _edges(sentences: list[Sentence]) -> list[Sentence]:
    return sentences[:EDGE] + sentences[EDGE:][-EDGE:]
