"""Reads an author's plain words about the cuts to their posts, as in "put my post 17 back"."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext as _

from games.door import final_cut as f
from games.door.intents import Intent, Note, Play, Withhold
from games.door.moment import Moment
from games.door.names import Names
from games.language.labels import Label, find_label
from games.language.parse import as_message, parse
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.language.publishing import IN_PLAIN_WORDS
from games.lexicon import either
from games.rules import commands as c
from games.rules.state import Owed

# In "8, 12 and 17" the numbers stay together.
CLAUSE_END = re.compile(
    rf"[.!?;](?=\s|$)(?<!\bnr\.)|\n\s*\n|(?:,|\b{either('and', 'but')}\b)(?!\s*#?\d)"
    rf"|\b{either('but')}\b",
    re.I,
)
NUMBER = re.compile(r"(?<!\w)\d{1,7}(?!\w)")
# A longer message says more than which posts it wants, so its words are held for its author.
MOST_WORDS = 40
SHORT = 8
ON_PUBLISHING = (Meaning.PUBLIC_YES, Meaning.PUBLIC_NO)


def about_cuts(
    text: str, moment: Moment, cut: Collection[int], names: Names, labels: Collection[Label]
) -> list[Intent]:
    """Returns what a reply wants of the cuts, or nothing if it is about something else.

    `cut` has the numbers of its sender's posts that have a cut.
    """
    about_them = _about_the_cuts(text, moment, cut, names, labels)
    return about_them or ([] if find_label(text, labels) else _about_news(text, moment, names))


def _about_news(text: str, moment: Moment, names: Names) -> list[Intent]:
    """Takes a mere yes or no to news of a public film as table talk."""
    parts = parse(text) if moment.other_news and not moment.asking else []
    if len(parts) != 1 or parts[0].verb or parts[0].unknown:
        return []
    alone = Situation(names=names, me=1, publishing=True, can_tell=False)
    sense = understand(text, alone)
    # Beside another question, only words that name publishing count as an answer to it.
    outright = understand(text, replace(alone, asked=(Owed.CREDITS,))).meaning in ON_PUBLISHING
    taken_for_it = sense.meaning in ON_PUBLISHING or sense.doubt is Doubt.PUBLISHING
    if not taken_for_it or sense.limit or outright or _has(text, "publishing"):
        return []
    return [Play(c.Talk(0), parts[0].text), Note(not_about_publishing())]


def _about_the_cuts(
    text: str, moment: Moment, cut: Collection[int], names: Names, labels: Iterable[Label]
) -> list[Intent]:
    listed = moment.cuts and not (moment.asking or moment.quitting)
    parts = parse(text) if cut or listed else []
    if len(parts) != 1 or parts[0].verb or parts[0].unknown:
        return []
    if (found := find_label(text, labels)) and not _has(found[1], "restore", "back"):
        return []
    numbers, length = _numbers(text), len(text.split())
    if not (listed or numbers.intersection(cut)):
        return []
    sense = understand(text, Situation(names=names, me=1, publishing=True, can_tell=False))
    held: list[Intent] = [Withhold(as_message(text))] if length > MOST_WORDS else []
    if wanted := _wanted(text, cut, listed):
        said = [Note(not_about_publishing())] if _has(text, "publishing") else []
        return [*map(f.Restore, wanted), *said, *held]
    names_a_cut = not numbers.isdisjoint(cut)
    if _has(text, "publishing") and not (names_a_cut or _has(text, "restore", "cut")):
        return []
    if any(map(_asks_back, CLAUSE_END.split(text))):
        return [f.AskWhichCut(), *held]
    if not listed:
        return [f.AskWhichCut()] if length <= SHORT and not moment.asking else []
    is_answer = sense.meaning is Meaning.PUBLIC_NO or sense.doubt is Doubt.PUBLISHING
    if sense.meaning is Meaning.PUBLIC_YES and not names_a_cut:
        return [f.LeaveCuts(), *held]
    is_answer |= sense.meaning is Meaning.PUBLIC_YES or bool(IN_PLAIN_WORDS.search(text))
    return [f.AskWhichCut(), *held] if is_answer or names_a_cut else []


def not_about_publishing() -> str:
    return _("Who may read the film is unchanged. For that, write /public yes or /public no.")


def _wanted(text: str, cut: Collection[int], listed: bool) -> list[int]:
    """Returns the posts that the words surely ask for, or none if anything is in doubt."""
    if listed and _is_a_list(text):
        numbers = _numbers(text) or set(cut)
        return sorted(numbers) if numbers.issubset(cut) else []
    wanted: set[int] = set()
    for clause in filter(_asks_back, CLAUSE_END.split(text)):
        numbers = _numbers(clause)
        if _has(clause, "unsure") or not numbers.issubset(cut):
            return []
        is_all = _has(clause, "everything") or (len(cut) == 1 and _has(clause, "own_words"))
        wanted |= numbers or (set(cut) if listed and is_all and not _numbers(text) else set())
    return sorted(wanted)


def _asks_back(clause: str) -> bool:
    is_about_words = _numbers(clause) or _has(clause, "own_words", "everything", "cut")
    return _has(clause, "restore") or bool(
        _has(clause, "back") and is_about_words and (_has(clause, "wish") or _numbers(clause))
    )


def _is_a_list(text: str) -> bool:
    """Whether it only says which: "8", "posts 8 and 12, please", or "all of them"."""
    rest = _pattern("numbered", "and", "please", "listing", "everything").sub("", text)
    says_which = bool(_numbers(text)) or _has(text, "everything")
    return says_which and not re.search(r"[^\W\d]|\?", rest)


def _numbers(text: str) -> set[int]:
    return set(map(int, NUMBER.findall(text)))


def _has(text: str, *keys: str) -> bool:
    return bool(_pattern(*keys).search(text.replace("’", "'")))


@cache
def _pattern(*keys: str) -> re.Pattern[str]:
    # The words for publishing are stems.
    end = "" if keys == ("publishing",) else r"\b"
    return re.compile(rf"\b{either(*keys)}{end}", re.I)
