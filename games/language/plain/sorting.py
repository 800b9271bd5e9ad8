"""Sorts the sentences of a reply into story and talk, knowing what its sender was asked."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.language.plain import fiction
from games.language.plain import words as w
from games.language.plain.character import is_introduction
from games.language.plain.clauses import DOUBTS, Clause, read_clauses
from games.language.plain.hints import Hint, find_hints
from games.language.plain.odds import odds
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.language.plain.sense import Situation
from games.language.plain.sentences import Gap, Sentence, split
from games.rules.state import Owed

# Answers stand at the start or the end of a mail, so only so many sentences there are read.
EDGE = 7
ANSWER, REQUEST, DESCRIBING, INTRODUCING = -9.0, -3.5, 3.0, 6.0
# The shares of the fitted model and of the cues in a sentence's weight.
BY_MODEL, BY_CUES = 1.6, 0.2
# What a sentence gains toward story where writing was asked for, and a description by each word.
ASKED_FOR, PER_WORD, MOST_FOR_LENGTH = 0.6, 0.05, 1.0
# A sentence that answers and has more unknown words than this may be story as well.
MOST_BESIDE_AN_ANSWER = 9
IDLE = frozenset({"own_name", "opener"})
COLON = re.compile(r":\s")
# So many words of talk may run into a sentence of story, at either end, without a comma.
LONGEST_RUN_IN = 8
POLITE = frozenset({"greeting", "courtesy"})


class Sorter:
    """`answers` are the tags that answer what was asked; `requests` can be said at any time."""

    def __init__(self, situation: Situation, answers: frozenset[str], requests: frozenset[str]):
        self.situation = situation
        self.answers, self.wanted = answers, answers | requests
        if "yes" not in answers:
            self.wanted |= {"opener"}  # "Nah, I'll pass"
        self.roster = Roster(situation)
        self.setting = fiction.setting_words(situation.setting)
        self.casting = Owed.CAST in situation.asked
        self._clauses: dict[Sentence, list[Clause]] = {}
        self._hints: dict[Sentence, list[Hint]] = {}
        self._weights: dict[Sentence, float] = {}

    def clauses_of(self, sentence: Sentence) -> list[Clause]:
        if sentence not in self._clauses:
            self._clauses[sentence] = read_clauses(sentence, self.wanted, self.roster)
        return self._clauses[sentence]

    def hints_of(self, sentence: Sentence) -> list[Hint]:
        if sentence not in self._hints:
            # "Here's a bit more:" asks for no more time.
            announces = "lead_in" in sentence.cues and sentence.text.endswith(":")
            wanted = self.answers if announces else self.wanted
            self._hints[sentence] = find_hints(sentence, wanted, self.roster)
        return self._hints[sentence]

    def weigh(self, sentence: Sentence) -> float:
        """Returns how much a sentence reads like story, whatever it may answer."""
        if sentence not in self._weights:
            self._weights[sentence] = self._weigh(sentence)
        return self._weights[sentence]

    def sentences(self, text: str) -> list[Sentence]:
        """Returns the sentences, each cut where it turns from the table to the story, or back."""
        sentences = self._with_opening_cut(split(text, self.roster))
        ending = [part for each in sentences[-EDGE:] for part in self._turn_to_a_challenge(each)]
        ending = [part for each in ending for part in self._turn_to_the_table(each)]
        last = self._turn_to_a_move(ending.pop()) if ending else ()
        return [*sentences[:-EDGE], *ending, *last]

    def _with_opening_cut(self, sentences: list[Sentence]) -> list[Sentence]:
        """Cuts an answer or a lead-in off the front of the story."""
        for n, sentence in enumerate(sentences[:EDGE]):
            if "acting" in sentence.cues and any(map(self._only_answers, sentences[:n])):
                break
            stretches = 0 if "titling" in sentence.cues else self._opening(sentence)
            if 0 < stretches < len(sentence.stretches) + sentence.has_speech:
                head, rest = sentence.cut(stretches)
                if self._is_story_after(head, rest):
                    rest.gap = Gap.LINE if head.text.endswith(":") else rest.gap
                    return [*sentences[:n], head, rest, *sentences[n + 1 :]]
            if parts := self._turn_to_the_story(sentence):
                return [*sentences[:n], *parts, *sentences[n + 1 :]]
            if self._as_answer(sentence, answered=False) > fiction.CLEAR:
                break
        return sentences

    def _turn_to_the_story(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """Cuts an answer from the deed that follows without a comma: "ooh yes Bo goes to look"."""
        own = {w.ME, w.CHARACTER}
        for last, word in pairwise(sentence.words[:LONGEST_RUN_IN]):
            if own <= set(word.symbols) and sentence.start == sentence.words[0].start:
                head, rest = sentence.cut_after(last)
                acts = "acting" in rest.cues and self.weigh(rest) >= 2 * fiction.VIVID
                unread = acts and any(each.unknown for each in self.clauses_of(rest))
                joined = any(x.tags & {"joint", "but", *DOUBTS} for x in self.clauses_of(head))
                return (head, rest) if unread and not joined and self._only_answers(head) else ()
        return ()

    def _turn_to_a_challenge(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """Cuts a challenge from what leads up to it: "She wants it shut, so I challenge Bo"."""
        if "i" not in sentence.cues or sentence.has_speech or not sentence.stretches[1:]:
            return (sentence,)
        clauses = self.clauses_of(sentence)
        call = next((each for each in clauses if "challenge" in each.said), None)
        before = [each for each in clauses if call and each.stretch < call.stretch]
        told = sum(len(each.unknown) for each in before) > 1
        wavers = any(each.tags & DOUBTS for each in before)
        parts = sentence.cut(call.stretch) if call and told and not wavers else ()
        # Alone, what leads up to it is its stakes.
        has_stakes = parts and any(each.unknown for each in self.clauses_of(parts[1]))
        return parts if has_stakes else (sentence,)

    def _turn_to_the_table(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """Cuts off the end that speaks to the others: "…for the boat, sorry Nora, he's awful"."""
        turns = [words[m.start] for m, words in sentence.found if m.tag == "turning"]
        before = [word for word in sentence.words if turns and word.start < min(turns).start]
        if len(before) < fiction.FEW or sentence.is_dialogue or sentence.is_aside:
            return (sentence,)
        head, rest = sentence.cut_after(before[-1])
        challenges = any("challenge" in each.said for each in self.clauses_of(head))
        return (head, rest) if challenges or self.weigh(head) >= fiction.VIVID else (sentence,)

    def _turn_to_a_move(self, sentence: Sentence) -> tuple[Sentence, ...]:
        """Cuts a move from the story of one who types no full stops: "ada runs, end scene"."""
        text = sentence.text
        if self.casting or sentence.has_speech or not (text[0].islower() and text[-1].isalnum()):
            return (sentence,)
        commas = [stretch[-1] for stretch in sentence.stretches]
        for last in sentence.words[fiction.FEW // 2 : -1][-LONGEST_RUN_IN:]:
            head, rest = sentence.cut_after(last)
            clauses = self.clauses_of(rest)
            said = clauses[0].said & (self.answers - IDLE - {"name"} | {"challenge"})
            moves = said and not any(each.unknown for each in clauses)
            ours = rest.words[1:] and rest.cues & {"game", "address", "table"}
            talks = last in commas and ours and self.weigh(rest) <= 2 * fiction.SURE_TALK
            cuts = talks or (moves and (ours or last in commas))
            if cuts and self.weigh(head) >= fiction.PLAIN_STORY:
                return head, rest
        return (sentence,)

    def weights(self, sentences: Sequence[Sentence]) -> list[float]:
        """Weighs the sentences. From either end inward, answers and courtesies count as talk."""
        weights = fiction.in_context(sentences, [self.weigh(each) for each in sentences])
        places = range(len(sentences))
        ends = (places[:EDGE], places[::-1][:EDGE])
        answered = any(self._only_answers(sentences[n]) for end in ends for n in end[:3])
        as_answer: dict[int, float] = {}
        for end in ends:
            for n in end:
                if not self.situation.is_closed and self._is_narrated(sentences, weights, n):
                    break
                as_answer[n] = self._as_answer(sentences[n], answered)
                if as_answer[n] > fiction.CLEAR:
                    break
        for n, sentence in enumerate(sentences[: min(EDGE, len(sentences) - 1)]):
            # "What fun! I'll play…"
            cheers = weights[n] < (DESCRIBING if sentence.text.endswith("!") else 0)
            cheers = cheers and self.casting and weights[n + 1] >= INTRODUCING
            if cheers or _leads_in(sentence):
                as_answer[n] = ANSWER
            if self.announces(sentence):
                as_answer[n + 1] = as_answer.get(n + 1, weights[n + 1]) + fiction.STRONG_STORY
        if sentences and sentences[-1].gap and self._is_signature(sentences[-1]):
            as_answer[places[-1]] = ANSWER
        weights = [as_answer.get(n, weight) for n, weight in enumerate(weights)]
        if self.casting:
            return weights
        musing = fiction.by_narrator(sentences, weights)
        return musing if musing != weights else fiction.by_person(sentences, weights)

    def announces(self, sentence: Sentence) -> bool:
        """Whether it says that the writing which was asked for follows: "For the credits:"."""
        return self.situation.wants_writing and "lead_in" in sentence.cues and _leads_in(sentence)

    def _weigh(self, sentence: Sentence) -> float:
        if not sentence.words and not sentence.has_speech:
            return 0
        asks = sentence.has_question_mark or "asking" in sentence.cues
        if not self.casting:
            if "the_end" in sentence.cues and self.situation.wants_writing:
                return fiction.VIVID
            ending = Owed.CREDITS in self.situation.asked
            if ending and "soundtrack" in sentence.cues and "wondering" not in sentence.cues:
                return 2 * fiction.STRONG_STORY
            titles = "titling" in sentence.cues and Owed.FRAME in self.situation.asked
            if titles or {"only", "this_scene"} <= sentence.cues:
                return ANSWER
            if _says_too_little(sentence):
                return 0.01  # it goes with its neighbours
            by_cues = fiction.weigh(sentence, fiction.STORY, self.setting)
            weight = BY_MODEL * fiction.log_odds(sentence) + BY_CUES * by_cues
            if is_foreign(sentence):
                weight = max(weight, by_cues)
            return weight + ASKED_FOR * (self.situation.wants_writing and not asks)
        weight = fiction.weigh(sentence, fiction.DESCRIPTION, self.setting)
        tags = {m.tag for each in sentence.stretches for m in phrasebook().casting.find(each)}
        if is_introduction(sentence, self.situation.players):
            weight = max(weight, 0) + INTRODUCING
        elif not (asks or sentence.cues & {"table", "averse"}):
            weight += DESCRIBING * len(tags & {"person", "trait"})
        return weight + min(PER_WORD * len(sentence.words), MOST_FOR_LENGTH) * (weight >= 0)

    def _only_answers(self, sentence: Sentence) -> bool:
        if sentence.is_dialogue or len(sentence.words) > 2 * MOST_BESIDE_AN_ANSWER:
            return False
        clauses = self.clauses_of(sentence)
        said = any(each.said & self.answers - {"own_name", "noted"} for each in clauses)
        return said and not any(each.unknown for each in clauses)

    def _is_narrated(self, sentences: Sequence[Sentence], weights: list[float], n: int) -> bool:
        """Whether the words of a move belong to the story: "Bo is done. He lies down"."""
        sentence = sentences[n]
        if weights[n] != self.weigh(sentence):
            return not self._asks_for(sentence)
        goes_on = n + 1 < len(sentences) and sentences[n + 1].gap is Gap.SPACE
        acts = "acting" in sentence.cues and not sentence.cues & {"game", "aloud"}
        return acts and goes_on and weights[n + 1] >= fiction.VIVID

    def _asks_for(self, sentence: Sentence) -> bool:
        """Whether it is a question that asks for a move: "Can I have another day?"."""
        return sentence.has_question_mark and any(
            each.said & self.wanted and "address" in sentence.cues
            for each in self.clauses_of(sentence)
        )

    def _as_answer(self, sentence: Sentence, answered: bool) -> float:
        """Returns a sentence's weight, given the moves that it may make."""
        weight = self.weigh(sentence)
        if sentence.is_dialogue or not sentence.words:
            return weight
        clauses = self.clauses_of(sentence)
        said = frozenset().union(*(clause.said for clause in clauses))
        narrates = "acting" in sentence.cues and "address" not in sentence.cues
        if narrates and said & {"extend", "pause"}:
            return weight  # "Ada needs more time" asks for none
        negated = all(clause.negations for clause in clauses) and "stating" in sentence.cues
        if negated and not self.situation.is_choosing:
            said -= {"close", "done", "pass"}  # "It isn't even close."
        unknown = sum(len(clause.unknown) for clause in clauses)
        if not unknown:
            names = "name" in said and (self.situation.is_choosing or self.situation.asking)
            if names or said & (self.answers | POLITE | {"challenge"}) - {"own_name"}:
                return ANSWER
            return min(weight, 0) + REQUEST if said & (self.wanted | DOUBTS) else weight
        firm = {tag for each in clauses for phrase in each.phrases for tag in phrase.firm}
        hinted = {each.tag for each in self.hints_of(sentence) if each.firm}
        if not sentence.cues & {"until", "life", "back_on"}:
            firm.discard("away")  # "I'm on the road when it hits the windscreen"
        if "challenge" in firm | hinted and "i" in sentence.cues:
            return min(weight, 1) + ANSWER
        if "challenge" in firm:
            return min(weight, 1) + 1.5 * REQUEST
        said = said.union(*(clause.nearly_said & self.answers for clause in clauses))
        if self.situation.is_choosing and (firm | hinted | said - IDLE) & self.wanted:
            long, own = unknown > MOST_BESIDE_AN_ANSWER, w.ME in sentence.words[0].symbols
            vivid = weight >= fiction.VIVID and (answered or (long and not own))
            return weight if vivid else min(weight, 1) + 1.5 * REQUEST
        dated = "away" in firm and "until" in sentence.cues and "acting" not in sentence.cues
        if weight >= fiction.VIVID and not dated:
            return weight
        if firm & self.wanted:
            return min(weight, 1) + 1.5 * REQUEST
        return weight + REQUEST * bool(said & self.answers or hinted)

    def _is_signature(self, sentence: Sentence) -> bool:
        own = {w.spelling(word) for word in w.WORD.findall(self.situation.player)}
        return not sentence.has_speech and all(
            word.symbols[0] in own and w.CHARACTER not in word.symbols for word in sentence.words
        )

    def _is_story_after(self, head: Sentence, rest: Sentence) -> bool:
        """Whether a sentence turns to story, and does not go on: "Yes, but…", "Yes, I accept"."""
        if any("challenge" in each.said for each in self.clauses_of(head)):
            return False  # those are its stakes
        if self.weigh(rest) + fiction.VIVID * self.announces(head) < 2 * fiction.CLEAR:
            return False
        if head.text.endswith(":") or rest.has_speech:
            return True
        if "reported" in rest.cues or "figurative" in head.cues:
            return False
        if not (self.casting or (fiction.is_vivid(rest) and {"acting", "deed"} <= rest.cues)):
            return False
        first = self.clauses_of(rest)[0]
        opens = first.phrases and first.phrases[0].words[0] == first.words[0]
        goes_on = opens and first.phrases[0].tags & (DOUBTS | {"but", "joint"})
        return not (goes_on or first.said & self.wanted)

    def _opening(self, sentence: Sentence) -> int:
        """Returns how many stretches at the start of the sentence can only be for the table."""
        source = sentence.source
        if not sentence.words or source[sentence.start : sentence.words[0].start].strip():
            return 0
        for n, stretch in enumerate(sentence.stretches[:4], 1):
            if COLON.match(source, stretch[-1].end):
                head = sentence.cut(n)[0]
                talks = self.weigh(head) <= -2 * fiction.CLEAR and "world" not in head.cues
                if (_leads_in(head) or talks) and "averse" not in head.cues:
                    return n
        clauses = self.clauses_of(sentence)
        plain = min((each.stretch for each in clauses if each.unknown), default=len(clauses))
        telling = self.answers - {"own_name", "nothing"} | POLITE
        ends = [c.stretch + 1 for c in clauses if c.stretch < plain and c.tags & telling]
        return max(ends, default=0)


def _says_too_little(sentence: Sentence) -> bool:
    """Whether it is a few words without any cue, or just a character's name."""
    cues = sentence.cues - {"named"} if len(sentence.words) == 1 else sentence.cues
    marked = cues or sentence.has_question_mark or sentence.has_speech
    return len(sentence.words) <= fiction.FEW and not marked


def is_foreign(sentence: Sentence) -> bool:
    """Whether most of its words are new to the model, whose verdict would then be its bias."""
    known = odds("story").weights
    return 2 * sum(x.seat is None and x.symbols[0] not in known for x in sentence.words) > len(
        sentence.words
    )


def _leads_in(sentence: Sentence) -> bool:
    """Whether it only announces the story: "OK, here goes:"."""
    announces = sentence.cues & {"lead_in", "chat", "table", "i"}
    shows = sentence.cues & {"acting", "world"} and sentence.words[2:]
    return bool(announces) and not shows and sentence.text.endswith(":") and not sentence.has_speech
