"""Tells a remark to the other players from words that were only a try at answering."""

from dataclasses import replace

from games.language.plain import words as w
from games.language.plain.reply import Reply
from games.language.plain.sense import Situation
from games.language.plain.sentences import Sentence
from games.language.plain.understand import take_apart

# A try at answering has no more words than this, or than this with the name of a side.
LONGEST_TRY, LONGEST_TRY_AT_A_SIDE = 6, 12
FEWEST_UNKNOWN = 2


def has_remark(text: str, situation: Situation, longest_try: int = LONGEST_TRY) -> bool:
    """Whether the table would miss these words if they went unposted."""
    if len(text.split()) > longest_try:
        return True
    reply = take_apart(text, replace(situation, asking=None))
    return any(_is_remark(each, reply) for each in reply.sentences)


def _is_remark(sentence: Sentence, reply: Reply) -> bool:
    if reply.speaks_to_a_player(sentence):
        return True
    clauses = reply.clauses_of(sentence)
    answers = reply.hints_of(sentence) or any(each.tags & reply.answers for each in clauses)
    named = any(w.CHARACTER in word.symbols for word in sentence.words)
    unknown = sum(len(each.unknown) for each in clauses)
    # "cant read german lol but cyd helps bo"
    if "aloud" in sentence.cues and clauses[1:] and len(clauses[0].unknown) >= FEWEST_UNKNOWN:
        return all(word.seat is None for word in clauses[0].words)
    return unknown >= FEWEST_UNKNOWN and not (answers or named)
