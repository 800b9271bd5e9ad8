"""Works out which of a post's words a trim takes. It can only ever take words away."""

import re
from difflib import SequenceMatcher

from django.utils.translation import gettext as _

from games.audience import prose
from games.audience.cutting import Words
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


def follow_edit(post: Post, old_html: str) -> None:
    """Keeps a post's trims on their words, as far as its new wording still has them."""
    if trims := list(post.cuts.filter(kind=Cut.Kind.TRIM)):
        moved = _matches(Words(old_html).all, Words(post.html).all)
        for trim in trims:
            trim.words = [moved[place] for place in trim.words if place in moved]
            if trim.words:
                trim.save(update_fields=["words"])
            else:
                trim.delete()


def _matches(old: list[str], new: list[str]) -> dict[int, int]:
    # Heeding common words is exact, but too slow for a very long post.
    matcher = SequenceMatcher(None, old, new, autojunk=len(old) > 600)
    return {a + n: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}


def _split(typed: str) -> list[str]:
    text = normalise(typed)
    return [text[start:end].translate(ALIKE) for start, end in prose.words_in(text)]
