"""Reads a yes or a no in plain words, to a question about strangers. In doubt it is neither."""

import re
from functools import cache

from games import lexicon
from games.lexicon.text import fold

LONGEST_ANSWER = 600
CLAUSE_END = re.compile(r"[.,;:!?\n…()–—]+|\s-+\s")
THUMBS = str.maketrans({"👍": " yes ", "✅": " yes ", "👎": " no ", "❌": " no ", "'": ""})
GREETING = re.compile(r"\b(?:guten|good) \w+")
# In a longer clause, a word such as "fine" is no answer.
MOST_WORDS_BESIDE = 3


def yes_or_no(text: str, about: str) -> bool | None:
    """Returns the answer. `about` names the phrases that only answer this question."""
    if len(text) > LONGEST_ANSWER:
        return None
    plain = _phrases("no_objection").sub(" yes,", GREETING.sub("", _plain(text)))
    if "?" in re.sub(r"yes,\s*\?", "", plain) or _phrases("hedge").search(plain):
        return None
    said = {each for clause in CLAUSE_END.split(plain) for each in _answers(clause.strip(), about)}
    return said.pop() if len(said) == 1 else None


def says(text: str, key: str) -> bool:
    """Whether the text has one of the phrases under this key."""
    return bool(_phrases(key).search(_plain(text[:LONGEST_ANSWER])))


def _answers(clause: str, about: str) -> set[bool | None]:
    """Returns what one clause says. None stands for words that could mean either."""
    bare_no = _phrases("no").search(clause)
    if bare_no and _is_the_point(bare_no, clause):
        rest = clause.replace(bare_no[0], " ", 1)
        # "Bitte nicht aufnehmen" is a no, but "no let him in" may lack a comma.
        is_negation = _phrases("negation").search(bare_no[0] + rest)
        return {None if _says_yes(rest, about) and not is_negation else False}
    negated = bool(_phrases("negation").search(clause))
    if found := _phrases(f"{about}_no").search(clause):
        rest = clause.replace(found[0], " ")
        return {None if _phrases("negation").search(rest) or _says_yes(rest, about) else False}
    if _says_yes(clause, about):
        return {None if bare_no else not negated}
    return set()


def _says_yes(clause: str, about: str) -> bool:
    found = _phrases("yes").search(clause)
    others = len(clause.split()) - len(found[0].split()) if found else 0
    is_plain = found and others <= (MOST_WORDS_BESIDE if len(found[0]) > 1 else 0)
    return bool(is_plain or _phrases(f"{about}_yes").search(clause))


def _is_the_point(no: re.Match[str], clause: str) -> bool:
    """Whether a no is an answer, as in "no thanks", and not in passing, as in "no experience"."""
    before, after = clause[: no.start()].split(), clause[no.end() :].split()
    neighbours = before + (after[:1] if " " not in no[0] else [])
    return all(_phrases("beside_no").fullmatch(word) for word in neighbours)


def _plain(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", re.sub(r"[*_\"“”„/]", " ", fold(text).translate(THUMBS)))


@cache
def _phrases(key: str) -> re.Pattern[str]:
    listed = {fold(each) for book in lexicon.read("tables").values() for each in book["words"][key]}
    patterns = (re.escape(each) for each in sorted(listed, key=lambda each: (-len(each), each)))
    either = "|".join(patterns).replace(r"\*\ ", r"(?:\w+ ){0,3}")
    return re.compile(rf"\b(?:{either})\b")
