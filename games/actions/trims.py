"""Works out which of a post's words a trim takes. It can only ever take words away."""

import re
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from games.audience import prose
from games.audience.cutting import Words
from games.audience.phones import digits_of, phones_in
from games.door.problem import Problem
from games.lexicon.text import normalise
from games.models import Cut, Post

# A phone or a mail app may swap these for one another.
ALIKE = str.maketrans("’‘‚“”„–—", "'''\"\"\"--")


def quoted(words: Words, left: list[int], typed: str) -> list[int]:
    """Returns the places of the typed words, where they last stand in a row."""
    have = [words.all[place].translate(ALIKE).casefold() for place in left]
    for quote in (typed, re.sub(r'^["“”„«»]|["“”„«»]$', "", typed.strip())):
        want = [word.casefold() for word in _split(quote)]
        starts = [n for n in range(len(have)) if want and have[n : n + len(want)] == want]
        if starts:
            return left[starts[-1] : starts[-1] + len(want)]
    raise Problem(_("The post doesn't have those words in a row. Copy them exactly."))


def all_but(words: Words, left: list[int], typed: str) -> list[int]:
    """Returns the places of the words that the typed text no longer has."""
    have, want = [words.all[place].translate(ALIKE) for place in left], _split(typed)
    kept, at = [], 0
    for word in want:
        if word not in have[at:]:
            problem = _("You can only delete words, and “{word}” is new or has moved.")
            raise Problem(problem.format(word=word[:40]))
        at = have.index(word, at) + 1
        kept.append(at - 1)
    # Those are the earliest places that fit. The longest stretches are what was meant.
    matched = list(_matches(have, want))
    stay = set(matched if len(matched) == len(want) else kept)
    return [place for index, place in enumerate(left) if index not in stay]


def follow_edit(post: Post, old_html: str) -> list[str]:
    """Keeps a post's trims on their words, as far as its new wording still has them.

    Returns the trimmed words that it no longer has, a passage for each trim.
    """
    trims = list(post.cuts.filter(kind=Cut.Kind.TRIM).order_by("restored", "pk"))
    if not trims:
        return []
    old, new, lost = Words(old_html), Words(post.html), []
    moved = _matches(old.all, new.all)
    for trim in trims:
        places = [place for place in trim.words if place < len(old.all)]
        trim.words, missing = _followed(old, new, places, moved)
        if missing and not trim.restored:
            lost.append(old.quoted(missing))
        if trim.words:
            trim.save(update_fields=["words"])
        else:
            trim.delete()
    return lost


def _followed(
    old: Words, new: Words, places: list[int], moved: dict[int, int]
) -> tuple[list[int], list[int]]:
    """Returns the new places of trimmed words, and the old places of those that are gone."""
    trimmed, found, missing = set(places), set[int](), list[int]()
    numbers = {}
    for start, end in phones_in(old.text):
        if trimmed.issuperset(within := old.within((start, end))):
            numbers[digits_of(old.text[start:end])] = within
    # The words that the book had before are none of the trim's, however alike.
    taken = {to for place, to in moved.items() if place not in trimmed}
    settled: set[int] = set()
    for start, end in phones_in(new.text):
        was, now = numbers.get(digits_of(new.text[start:end])), new.within((start, end))
        if was and not taken.issuperset(now):
            settled.update(was)
            found.update(now)
    for span in prose.runs_of(old.spans, places):
        run = old.within(span)
        kept = {place: moved[place] for place in run if place in moved}
        if len(kept) < len(run):
            kept = max(kept, _elsewhere(old, new, run, taken), key=len)
        # A comma that matches by chance is not the one that was trimmed.
        if len(kept) == len(run) or any(_is_word(old.all[place]) for place in kept):
            found.update(kept.values())
        gone = [place for place in run if place not in kept and place not in settled]
        missing += gone if any(_is_word(old.all[place]) for place in gone) else []
    return sorted(found), missing


def _elsewhere(old: Words, new: Words, run: list[int], taken: set[int]) -> dict[int, int]:
    """Finds a run that was moved or respelled, if more than half of it stands together."""
    want = [_loosely(old.all[place]) for place in run]
    have = ["" if place in taken else _loosely(word) for place, word in enumerate(new.all)]
    a, b, size = SequenceMatcher(None, want, have, autojunk=len(want) > 600).find_longest_match()
    return {run[a + n]: b + n for n in range(size)} if 2 * size > len(run) else {}


def _loosely(word: str) -> str:
    return word.translate(ALIKE).casefold()


def _is_word(word: str) -> bool:
    return word[0].isalnum()


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    # Heeding common words is exact, but too slow for a very long post.
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) > 600)
    return {a + n: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}


def _split(typed: str) -> list[str]:
    text = normalise(typed)
    return [text[start:end].translate(ALIKE) for start, end in prose.words_in(text)]
