"""Finds a personal limit that a reply mentions, and the sentences that must stay private for it."""

from collections.abc import Iterable, Sequence

from games.language.plain.fiction import PLAIN_STORY, VIVID, paragraphs
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sentences import Sentence
from games.language.plain.words import WORD, Word, spelling

LONGEST_SUBJECT = 200
TOUCHY = ("sensitive", "grim", "theme")


def find_limit(sentences: Sequence[Sentence], weights: Sequence[float]) -> tuple[str, set[int]]:
    """Returns the subjects named, and the places of the sentences that name or explain them."""
    hidden: set[int] = set()
    naming: list[Sentence] = []
    for paragraph in paragraphs(sentences):
        real = [n for n in paragraph if not _is_fiction(sentences[n], weights[n])]
        cues = frozenset().union(*(sentences[n].cues for n in real))
        # Only in a story told as "I" can "I can't bear it" be the character's.
        told = [sentences[n] for n in paragraph if weights[n] >= VIVID]
        in_a_story = len(told) > len(paragraph) / 2 and any("i" in each.cues for each in told)
        if named := [n for n in real if _names_limit(sentences[n], cues, in_a_story)]:
            naming += [sentences[n] for n in named]
            # What stands beside it is often the reason, and as personal as the limit.
            hidden.update(named, (n for n in real if n > named[0] and weights[n] < VIVID))
            hidden.update(n for n in real if sentences[n].cues & {"personal", "sensitive"})
    if not naming:
        return "", hidden
    subjects = dict.fromkeys(filter(None, map(subject_of, naming)))
    # A reason is never offered for the table's list.
    impersonal = (each.text for each in naming if "personal" not in each.cues)
    return ("; ".join(subjects) or next(impersonal, "…"))[:LONGEST_SUBJECT], hidden


def is_personal(subject: str) -> bool:
    """Whether the words for a subject speak of their author, and so may give a reason."""
    return not phrasebook().lists["personal"].isdisjoint(map(spelling, WORD.findall(subject)))


def _is_fiction(sentence: Sentence, weight: float) -> bool:
    own = sentence.cues & {"address", "limit", "personal"}
    if weight >= PLAIN_STORY and not (own or sentence.cues & {"chat", "requesting", "game"}):
        return True  # "A man climbs out of the pool, with no fingernails."
    return (sentence.is_dialogue or "acting" in sentence.cues) and (weight >= VIVID or not own)


def _names_limit(sentence: Sentence, nearby: frozenset[str], in_a_story: bool) -> bool:
    """A limit is named outright, or is a wish beside a touchy subject or a private reason."""
    if "limit" in sentence.cues:
        return True
    if "grim" in sentence.cues and not in_a_story and sentence.cues & {"address", "chat", "asking"}:
        # Outside the story, hardly anyone brings up torture unless they mind it.
        negations = phrasebook().lists["negations"]
        negated = any(word.symbols[0] in negations for word in sentence.words)
        if negated or sentence.has_question_mark or not sentence.cues & {"praise", "personal"}:
            return True
    if sentence.has_question_mark and {"personal", "sensitive"} <= nearby and not in_a_story:
        return bool(sentence.cues & {"sensitive", "theme", "game"})
    wishes = "averse" in sentence.cues or {"wishing", "address", "grim"} <= sentence.cues
    if not wishes or (in_a_story and not sentence.cues & {"game", "chat"}):
        return False
    return bool("sensitive" in sentence.cues or "personal" in nearby or "theme" in sentence.cues)


def subject_of(sentence: Sentence) -> str:
    """Returns the words that stand in the gap of a limit's pattern, or else the touchy word."""
    spans = [
        stretch[match.gap[0] : match.gap[-1] + 1]
        for match, stretch in sentence.found
        if match.tag == "limit" and match.gap
    ] or _touchy_spans(sentence)
    return longest_subject(sentence, spans)


def _touchy_spans(sentence: Sentence) -> list[list[Word]]:
    """Returns the touchy phrases, joining those that overlap so that none is cut short."""
    spans: list[list[Word]] = []
    found = (words[x.start : x.end] for x, words in sentence.found if x.tag in TOUCHY)
    for span in sorted(found, key=lambda words: words[0].start):
        if spans and span[0].start < spans[-1][-1].end:
            spans[-1] += [word for word in span if word.start > spans[-1][-1].start]
        else:
            spans.append(list(span))
    return spans


def longest_subject(sentence: Sentence, spans: Iterable[Sequence[Word]]) -> str:
    """Returns the longest of these spans, without the small words at its ends."""
    trimmed = phrasebook().lists["around_a_limit"]
    kept = [[word for word in span if word.symbols[0] not in trimmed] for span in spans]
    words = max(kept, key=len, default=[])
    return sentence.source[words[0].start : words[-1].end] if words else ""
