"""Reads a yes or a no in plain words, to a question about strangers. In doubt it is neither."""

import re
from functools import cache

from games import lexicon
from games.lexicon.text import fold

LONGEST_ANSWER = 600
CLAUSE_END = re.compile(r"[.,;:!?\n…()–—]+|\s-+\s")
THUMBS = str.maketrans({"👍": " yes ", "✅": " yes ", "👎": " no ", "❌": " no ", "'": ""})
GREETING = re.compile(r"\b(?:guten|good) \w+")
# These only count in a clause of their own, as in "No, sorry", and not in "no experience".
SHORTEST_CLAUSE = 3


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
    """Returns what one clause says. None stands for a negated no, which may mean either."""
    noes = [*_phrases(f"{about}_no").finditer(clause)]
    noes += [found for found in _phrases("no").finditer(clause) if _is_plain(found, clause)]
    rest = clause
    for found in noes:
        rest = rest.replace(found[0], " ")
    negated = bool(_phrases("negation").search(rest))
    if noes:
        is_bare = all(_phrases("no").fullmatch(found[0]) and not found.start() for found in noes)
        if negated and not is_bare:
            return {None}
        return {False} if negated or not _says_yes(rest, about) else {None}
    if not _says_yes(clause, about):
        return set()
    return {None if _phrases("no").search(clause) else not negated}


def _says_yes(clause: str, about: str) -> bool:
    yeses = (_is_plain(found, clause) for found in _phrases("yes").finditer(clause))
    return any(yeses) or bool(_phrases(f"{about}_yes").search(clause))


def _is_plain(found: re.Match[str], clause: str) -> bool:
    """Whether a yes or a no is the point of its clause, and not a word in passing."""
    others = len(clause.split()) - len(found[0].split())
    return others == 0 if len(found[0]) <= 1 else others <= SHORTEST_CLAUSE


def _plain(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", re.sub(r"[*_\"“”„/]", " ", fold(text).translate(THUMBS)))


@cache
def _phrases(key: str) -> re.Pattern[str]:
    listed = {fold(each) for book in lexicon.read("tables").values() for each in book["words"][key]}
    patterns = (re.escape(each) for each in sorted(listed, key=lambda each: (-len(each), each)))
    either = "|".join(patterns).replace(r"\*\ ", r"(?:\w+ ){0,3}")
    return re.compile(rf"\b(?:{either})\b")
