"""Picks the words of a challenge that say what is at stake, by a fitted model."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from games.language.plain import calls
from games.language.plain.features import token
from games.language.plain.odds import odds
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sentences import Sentence

LABELS = ("stakes", "other")
# The log-odds from which words are the stakes, and from which the next sentence adds to them.
POSSIBLE, LIKELY = -2.5, 0.0
# What reads as story stays story, unless it is this surely the stakes.
SURE = 1.5
# Stakes begin within so many words of their sentence.
LATEST_START = 20
# A wager says within so many words whose win it is about.
OPENING = 4


class Span(NamedTuple):
    """A run of a sentence's words, by their places in it."""

    sentence: Sentence
    first: int
    last: int

    @property
    def start(self) -> int:
        return self.sentence.words[self.first].start if self.first else self.sentence.start

    @property
    def end(self) -> int:
        words = self.sentence.words
        # The bracket around an aside is no part of its last words.
        bracket = bool(self.first) and self.sentence.text[0] + self.sentence.text[-1] == "()"
        return words[self.last].end if words[self.last + 1 :] else self.sentence.end - bracket

    @property
    def text(self) -> str:
        return self.sentence.source[self.start : self.end]

    @property
    def rest(self) -> str:
        """The words of its sentence that it leaves out."""
        source, sentence = self.sentence.source, self.sentence
        return source[sentence.start : self.start] + source[self.end : sentence.end]


def find_stakes(
    sentences: Sequence[Sentence], call: Sentence, story: Container[Sentence], bar: float = POSSIBLE
) -> list[Span]:
    """Returns the stakes: none, or words of one sentence and any whole ones that go on with it."""
    model = odds("stakes")
    scores = {span: model.scores(seen, LABELS)["stakes"] for span, seen in spans(sentences, call)}
    scores = {
        span: score
        for span, score in scores.items()
        if score >= SURE or span.sentence is call or span.sentence not in story
    }
    scores = _in_the_running(scores, [each for each in sentences if each in story], call)
    best = max(scores, key=scores.__getitem__, default=None)
    if not best or scores[best] < bar:
        return []
    is_part = best.sentence is call or _is_labelled(best)
    found = [_widened(best) if is_part else whole(best.sentence)]
    for sentence in sentences[sentences.index(best.sentence) + 1 :]:
        # "If I lose" goes on with "If I win".
        goes_on = _is_a_wager(best) and _is_a_wager(whole(sentence))
        if sentence is call or not (goes_on or scores.get(whole(sentence), POSSIBLE) >= LIKELY):
            break
        found.append(whole(sentence))
    return found


def _in_the_running(
    scores: dict[Span, float], story: list[Sentence], call: Sentence
) -> dict[Span, float]:
    """Leaves out what the model might take for the stakes, but no player would."""
    if not story:
        return scores
    said = {span: score for span, score in scores.items() if span.sentence not in story}
    # "If Bo wins, …", said to the table, comes before any line of the story.
    if wagers := {x: max(score, LIKELY) for x, score in said.items() if _names_the_outcome(x)}:
        return wagers
    # A remark above the story is about something else than the call below it.
    above = story[0].start if story[0].start < call.start else 0
    return {span: score for span, score in scores.items() if span.start >= above}


def _names_the_outcome(span: Span) -> bool:
    opening = {word.symbols[0] for word in span.sentence.words[span.first :][:OPENING]}
    to_the_end = span.last == whole(span.sentence).last
    return (
        to_the_end and _is_a_wager(span) and not opening.isdisjoint(phrasebook().lists["outcomes"])
    )


def whole(sentence: Sentence) -> Span:
    return Span(sentence, 0, len(sentence.words) - 1)


def _widened(span: Span) -> Span:
    """Returns it with the word that it needs to stand alone: "um den Schlüssel"."""
    led = span.first and span.sentence.words[span.first - 1].symbols[0] in phrasebook().stakes
    return span._replace(first=span.first - 1) if led else span


def _is_a_wager(span: Span) -> bool:
    return span.first <= span.last and (
        span.sentence.words[span.first].symbols[0] in phrasebook().lists["ifs"]
    )


def _is_labelled(span: Span) -> bool:
    return ":" in span.rest or bool(span.sentence.cues & {"staking", "game"})


def spans(sentences: Sequence[Sentence], call: Sentence) -> Iterator[tuple[Span, set[str]]]:
    """Yields each run of words that could be the stakes, with what the model sees of it."""
    for sentence in calls.candidates(sentences):
        words, source = sentence.words, sentence.source
        place = max(-2, min(2, sentences.index(sentence) - sentences.index(call)))
        tokens = ["^", *(token(word, {}) for word in words), "$"]
        about = {f"at:{place}", f"at:{place}:{sentence.has_question_mark}:{sentence.gap}"}
        about.update(f"cue:{cue}:{(place > 0) - (place < 0)}" for cue in sentence.cues)
        about.update(f"call:{token(word, {})}:{bool(place)}" for word in call.words[-2:])
        ends = [words.index(stretch[-1]) for stretch in sentence.stretches[-3:]]
        for first, word in enumerate(words[:LATEST_START]):
            mark = source[words[first - 1].end : word.start].strip()[:1] if first else "|"
            opening = about | {
                f"mark:{mark}:{place}",
                f"first:{tokens[first + 1]}",
                f"first:{mark}{tokens[first + 1]}:{bool(place)}",
                f"first:{tokens[first + 1]} {tokens[first + 2]}",
                f"before:{tokens[first]}{mark}",
                f"before:{tokens[first]} {tokens[first + 1]}",
                f"before:{' '.join(tokens[max(0, first - 1) : first + 1])}",
                *(f"head:{each}" for each in tokens[1 : first + 1]),
            }
            for last in (each for each in ends if each >= first):
                seen = {f"in:{each}" for each in tokens[first + 1 : last + 2][:LATEST_START]}
                seen.update(f"tail:{each}" for each in tokens[last + 2 :][:LATEST_START])
                seen.add(f"long:{(last - first + 1).bit_length()}:{bool(place)}")
                yield Span(sentence, first, last), opening | seen
