"""Finds a personal limit that a reply mentions, and the sentences that must stay private for it."""

from collections.abc import Sequence

from games.language.plain.fiction import SPEECH
from games.language.plain.phrasebook import phrasebook
from games.language.plain.sentences import Gap, Sentence

LONGEST_SUBJECT = 200


def find_limit(sentences: Sequence[Sentence], weights: Sequence[float]) -> tuple[str, list[int]]:
    """Returns the subjects named, and the places of the sentences that name or explain them."""
    naming = [n for n, each in enumerate(sentences) if _names_limit(each, weights[n])]
    if not naming:
        return "", []
    hidden = set(naming)
    for n in naming:
        # What follows in the paragraph is often the reason, and as personal as the limit.
        for later in range(n + 1, len(sentences)):
            if sentences[later].gap is Gap.PARAGRAPH or weights[later] >= SPEECH:
                break
            hidden.add(later)

    subjects = dict.fromkeys(filter(None, (_subject(sentences[n]) for n in naming)))
    return ("; ".join(subjects) or sentences[naming[0]].text)[:LONGEST_SUBJECT], sorted(hidden)


def _names_limit(sentence: Sentence, weight: float) -> bool:
    if "limit" in sentence.cues:
        return "acting" not in sentence.cues or "address" in sentence.cues or weight < SPEECH
    return {"averse", "sensitive"} <= sentence.cues and "acting" not in sentence.cues


def _subject(sentence: Sentence) -> str:
    """Returns the words that stand in the gap of a limit's pattern, or else the touchy word."""
    trimmed = phrasebook().lists["around_a_limit"]
    spans = [
        stretch[match.gap[0] : match.gap[-1] + 1]
        for match, stretch in sentence.found
        if match.tag == "limit" and match.gap
    ] or [
        stretch[match.start : match.end]
        for match, stretch in sentence.found
        if match.tag == "sensitive"
    ]
    kept = [[word for word in span if word.symbols[0] not in trimmed] for span in spans]
    words = max(kept, key=len, default=[])
    return sentence.source[words[0].start : words[-1].end] if words else ""
