"""Reads what the clauses of a sentence say, and which of their words are unaccounted for."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from games.language.plain import words as w
from games.language.plain.patterns import Match
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.sentences import Sentence
from games.language.plain.words import Word

# Words that carry no move, and those that change what the others carry.
IDLE = frozenset({"filler", "courtesy", "greeting", "reason", "name", "joint", "but"})
DOUBTS = frozenset({"hedge", "condition", "retraction", "confusion", "irony", "guess"})
GRAMMAR = IDLE | DOUBTS | {"when", "later", "from"}
# Beside another answer in one clause, these negate it: "No way I'm backing down".
REFUSALS = frozenset({"never", "unwilling", "refuse"})
LONGEST_READ = 70
LONG_PHRASE = 3


class Phrase(NamedTuple):
    tags: frozenset[str]
    # The tags that hold even among unknown words.
    firm: frozenset[str]
    words: list[Word]
    seats: tuple[int, ...]
    # The words in a gap of its pattern.
    gap: list[Word]
    negations: int


@dataclass
class Clause:
    sentence: Sentence = field(repr=False)
    stretch: int
    words: list[Word] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)
    unknown: list[Word] = field(default_factory=list)
    negators: list[Word] = field(default_factory=list)
    is_question: bool = False

    @property
    def negations(self) -> int:
        return len(self.negators) + sum(phrase.negations for phrase in self.phrases)

    @property
    def tags(self) -> frozenset[str]:
        return frozenset().union(*(phrase.tags for phrase in self.phrases))

    @property
    def said(self) -> frozenset[str]:
        """The tags that count: all if every word is accounted for, else the firm ones."""
        if self.unknown:
            return frozenset().union(*(phrase.firm for phrase in self.phrases))
        return self.tags

    @property
    def only_wonders(self) -> bool:
        """Whether it only wants to know: "How do I pause?", "What if I need more time?"."""
        return self.is_question and "wondering" in self.sentence.cues

    @property
    def nearly_said(self) -> frozenset[str]:
        """The tags of the long phrases, which a few unknown words are unlikely to turn."""
        if self.negations or len(self.unknown) > LONG_PHRASE:
            return frozenset()
        long = [each for each in self.phrases if len(each.words) >= LONG_PHRASE]
        # With a character as subject it may be fiction: "Bo backs down the stairs".
        return frozenset().union(*(x.tags for x in long if w.ME not in x.words[0].symbols))

    def seats(self, tags: frozenset[str] | set[str]) -> list[int]:
        """Returns the seats that the phrases with one of these tags name."""
        return [seat for phrase in self.phrases if phrase.tags & tags for seat in phrase.seats]


def read_clauses(sentence: Sentence, wanted: frozenset[str], roster: Roster) -> list[Clause]:
    """Returns the clauses of a sentence. Phrases of other tags than those wanted are unknown."""
    clauses: list[Clause] = []
    budget = LONGEST_READ
    for number, stretch in enumerate(sentence.stretches):
        if (budget := budget - len(stretch)) < 0 or sentence.is_dialogue:
            rest = [word for each in sentence.stretches[number:] for word in each]
            clauses.append(Clause(sentence, number, rest, unknown=rest))
            break
        words = [roster.loosely(word, sentence.source) for word in stretch]
        clauses += _clauses(sentence, number, _cover(words, wanted | GRAMMAR))
    _mark_questions(sentence, clauses)
    return clauses


def _cover(words: list[Word], wanted: frozenset[str]) -> list[Phrase | Word]:
    """Returns the phrases that account for most of the words, and the words left between them."""
    book = phrasebook()
    negators = book.lists["negations"]
    spans: dict[int, dict[int, list[Match]]] = defaultdict(lambda: defaultdict(list))
    found = book.says.find(words, book.lists["soft"] | negators)
    # No gap swallows a hedge: "Cyd pretends to help Bo".
    hedges = {match.start for match in found if match.tag == "hedge"}
    for match in (each for each in found if hedges.isdisjoint(each.gap)):
        # Where somebody is called Jo, "Jo!" is no yes.
        is_a_name = match.end - match.start == 1 and w.CHARACTER in words[match.start].symbols
        if match.tag in wanted and (match.names or match.tag in GRAMMAR or not is_a_name):
            spans[match.start][match.end].append(match)
    # For the words from each place on: the unknown words, the pieces, the skips; and the pieces.
    best: dict[int, tuple[tuple[int, int, int], list[Phrase | Word]]] = {
        len(words): ((0, 0, 0), [])
    }
    for start in reversed(range(len(words))):
        (unknown, pieces, skips), rest = best[start + 1]
        unknown += not _is_small(words[start])
        best[start] = (unknown, pieces + 2, skips), [words[start], *rest]
        for end, matches in spans[start].items():
            (unknown, pieces, skips), rest = best[end]
            skipped = min(len(match.skipped) for match in matches)
            cost = unknown, pieces + 1, skips + skipped
            if cost <= best[start][0]:
                named = max(len(match.names) for match in matches)
                closest = [
                    m for m in matches if len(m.skipped) == skipped or 0 < len(m.names) == named
                ]
                best[start] = cost, [_phrase(closest, words), *rest]
    return best[0][1]


def _is_small(word: Word) -> bool:
    lists = phrasebook().lists
    return (
        w.EMOJI in word.symbols or _is_in(word, lists["soft"]) or _is_in(word, lists["negations"])
    )


def _is_in(word: Word, listed: frozenset[str]) -> bool:
    return not listed.isdisjoint(word.symbols)


def _phrase(matches: list[Match], words: list[Word]) -> Phrase:
    fullest = max(matches, key=lambda match: (match.tag not in GRAMMAR, len(match.names)))
    negators = phrasebook().lists["negations"]
    return Phrase(
        tags=frozenset(match.tag for match in matches),
        firm=frozenset(match.tag for match in matches if match.firm or match.tag in DOUBTS),
        words=words[fullest.start : fullest.end],
        seats=tuple(words[place].seat or 0 for place in fullest.names),
        gap=[words[place] for place in fullest.gap],
        negations=sum(_is_in(words[place], negators) for place in fullest.skipped + fullest.gap),
    )


def _clauses(sentence: Sentence, stretch: int, pieces: list[Phrase | Word]) -> list[Clause]:
    """Cuts at conjunctions, and at a new subject after an answer: "no she can have them"."""
    lists = phrasebook().lists
    clauses = [Clause(sentence, stretch)]
    ends_in_not = not isinstance(pieces[-1], Phrase) and _is_in(pieces[-1], lists["negations"])
    for n, piece in enumerate(pieces):
        words = piece.words if isinstance(piece, Phrase) else [piece]
        clause = clauses[-1]
        joins = isinstance(piece, Phrase) and bool(piece.tags & {"joint", "but"})
        # A "not" does not reach across a "sorry".
        joins |= isinstance(piece, Phrase) and piece.tags == {"courtesy"} and bool(clause.negators)
        answered = not clause.unknown and bool(clause.tags - GRAMMAR - REFUSALS)
        # Only where it is known is a homograph a subject: "im done", but not "im Keller".
        known = isinstance(piece, Phrase) or words[0].symbols[0] not in lists["homographs"]
        subject = known and words[0].symbols[0] in lists["subjects"]
        # A last "nicht" turns the answer before the subject: "Diesmal kneife ich nicht".
        if ends_in_not and not any(isinstance(x, Phrase) and x.tags - GRAMMAR for x in pieces[n:]):
            subject = False
        if clause.words and (joins or (answered and subject)):
            clauses.append(clause := Clause(sentence, stretch))
        clause.words += words
        if isinstance(piece, Phrase):
            clause.phrases.append(piece)
        elif _is_in(piece, lists["negations"]):
            clause.negators.append(piece)
        elif not _is_small(piece):
            clause.unknown.append(piece)
    for clause in clauses:
        _turn_refusals(clause)
    return clauses


def _turn_refusals(clause: Clause) -> None:
    answers = [each for each in clause.phrases if not each.tags & (GRAMMAR | {"own_name"})]
    last = clause.words[-1]
    refusals = [each for each in answers if each.tags & REFUSALS]
    refusals += [each for each in answers[1:] if each.tags == {"no"} and each.words[-1] is last]
    if refusals and any(not each.tags & (REFUSALS | {"no", "pass"}) for each in answers):
        clause.phrases = [each for each in clause.phrases if each not in refusals]
        clause.negators += [each.words[0] for each in refusals]


def _mark_questions(sentence: Sentence, clauses: list[Clause]) -> None:
    """Marks the clauses that ask: from a question's opening words on, or else all before a "?"."""
    openings = [stretch[m.end - 1].start for m, stretch in sentence.found if m.tag == "asking"]
    if not openings and not sentence.has_question_mark:
        return
    answers = clauses and clauses[0].said & {"yes", "close"} and not clauses[0].unknown[1:]
    if answers and not sentence.has_question_mark:
        return  # "Why not", "können wir zumachen"
    last = clauses[-1] if clauses else None
    if last and len(clauses) > 1 and not last.unknown and last.tags - {"filler"} == {"courtesy"}:
        openings.append(last.words[0].start)
    # Only what follows a colon asks: "I challenge Ada: who gets the axe?"
    colon = sentence.source.rfind(": ", sentence.start, sentence.end)
    for clause in clauses:
        clause.is_question = clause.words[-1].start >= min(openings, default=colon)
