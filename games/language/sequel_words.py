"""Finds in plain words a wish for a sequel, or for a survivor's return. Only when it is sure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from games import lexicon
from games.language.chatter import is_courtesy, is_salutation
from games.lexicon import either
from games.lexicon.text import fold, join

SENTENCE = re.compile(r"[^.!?\n]+[.!?\n]*")
CLAUSE = re.compile(rf"[,;:()–—]|\s-\s|\s{either('and')}\s", re.I)
QUOTES = '"“”„«»'
# Stands for the survivor's name, in the patterns and in the words that they are tried on.
NAME = "§"


@dataclass(frozen=True)
class Found:
    """A clause of a reply, with its sentence and what stands around that."""

    words: str
    sentence: str
    # The sentence's other clauses, but for mere padding.
    beside: str
    before: str
    after: str

    @property
    def rest(self) -> str:
        """The rest of the reply, if that says anything."""
        before = "" if is_salutation(self.before) else self.before
        rest = join(before, self.beside, self.after, between="\n")
        return rest if _bare(rest) else ""


def find_wish(text: str) -> Found | None:
    return next(filter(_is_a_wish, _clauses(text)), None)


def mentions_sequel(text: str) -> bool:
    return any(map(_brings_it_up, _clauses(text)))


def find_return(text: str, name: str) -> Found | None:
    return next((each for each in _clauses(text) if _returns(each, name)), None)


def wants_to_rejoin(text: str) -> bool:
    clauses = (each.words for each in _clauses(text))
    says_so = any(_has("rejoins", each) and not _has("refusals", each) for each in clauses)
    return (says_so and not _has("hedges", text)) or bool(find_wish(text))


def says_only_that(text: str) -> bool:
    """Whether the words add nothing to a request for a sequel: "please", "let's go again"."""
    return not _bare(text) or _is("wishes", text) or _is("short_wishes", text)


def has_yes_or_no(text: str) -> bool:
    return not lexicon.words("yes", "no").isdisjoint(_words(text).split())


def _is_a_wish(found: Found) -> bool:
    sentence, following = found.sentence, "".join(SENTENCE.findall(found.after)[:1])
    quoted = any(mark in sentence for mark in QUOTES) and found.beside
    refused = _has("refusals", sentence) or _is("refusals", following)
    if "?" in sentence or quoted or refused or _has("hedges", f"{sentence} {following}"):
        return False
    if _is("wishes", found.words):
        return True
    # Not "Thanks, again!"
    exclaimed = "!" in sentence and not is_courtesy(found.beside)
    return _is("short_wishes", found.words) and (exclaimed or not found.rest)


def _brings_it_up(found: Found) -> bool:
    asked = "?" in found.sentence and _is("short_wishes", found.words)
    return (asked or _has("mentions", found.words)) and not _has("refusals", found.words)


def _returns(found: Found, name: str) -> bool:
    asks = "?" in found.sentence and not _has("asking_leave", found.words)
    if asks or _has("refusals", found.sentence):
        return False
    parts = "|".join(map(re.escape, _words(name).split())) or NAME
    named = rf"\b(?:{_any_of('before_name')} )?(?:{parts})(?: (?:{parts}))*\b"
    words = re.sub(named, NAME, _words(found.words))
    # A name or a word with more around it is part of a description: "Ruth, a year older."
    is_short = len(_padding().sub("", words).split()) == 1
    if is_short and found.rest and not is_courtesy(found.rest):
        return False
    return bool(_whole("returns").fullmatch(words))


def _clauses(text: str) -> Iterator[Found]:
    for sentence in SENTENCE.finditer(text):
        clauses = [each.strip() for each in CLAUSE.split(sentence[0]) if _bare(each)]
        before, after = text[: sentence.start()].strip(), text[sentence.end() :].strip()
        for clause in clauses:
            beside = ", ".join(each for each in clauses if each != clause)
            yield Found(clause, sentence[0], beside, before, after)


def _words(text: str) -> str:
    plain = fold(text).replace("'", "").replace("cant wait", "")
    return " ".join(re.findall(r"[^\W_]+", plain))


def _bare(text: str) -> str:
    """Returns the words that are more than padding."""
    return _padding().sub("", _words(text)).strip()


def _is(key: str, text: str) -> bool:
    return bool(_whole(key).fullmatch(_words(text)))


def _has(key: str, text: str) -> bool:
    return bool(re.search(rf"\b{_any_of(key)}\b", _words(text)))


@cache
def _whole(key: str) -> re.Pattern[str]:
    padding = _any_of("padding")
    return re.compile(rf"(?:{padding} ){{0,4}}{_any_of(key)}(?: {padding}){{0,4}}")


@cache
def _padding() -> re.Pattern[str]:
    return re.compile(rf"\b{_any_of('padding')}\b")


@cache
def _any_of(key: str) -> str:
    patterns = [each for words in lexicon.read("sequels").values() for each in words[key]]
    longest_first = sorted(patterns, key=len, reverse=True)
    return f"(?:{fold('|'.join(longest_first).replace('NAME', NAME))})"
