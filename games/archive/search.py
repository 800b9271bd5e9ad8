"""Finds the films that have all of some words, and the place in each that has most of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from games.audience.cuts import Cuts
from games.audience.masking import masked
from games.language.keywords import finder, keywords, plain, prose_in
from games.models import Game, Post, Vocabulary
from games.rules.state import Kind

MOST_TERMS = 8
# From this length on, a term also finds the words that begin with it.
SHORTEST_BEGINNING = 3
EXCERPT = 200
BATCH = 50
WORD_OR_NOT = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+)")


@dataclass(frozen=True)
class Hit:
    # None where the film's title or setting has the words.
    post: int | None
    is_talk: bool = False
    # Stretches of text, and whether each is one of the words.
    excerpt: tuple[tuple[str, bool], ...] = ()


def _has(column: str, term: str) -> Q:
    """Makes the condition that a column holds a term. LIKE would take twice as long."""
    return Q(GreaterThan(StrIndex(column, Value(term)), 0))


class Search:
    def __init__(self, typed: str, public: bool) -> None:
        self.public = public
        words = list(dict.fromkeys(keywords(typed)))[:MOST_TERMS]
        # The longest is likely the rarest, and so spares the database looking for the others.
        words.sort(key=len, reverse=True)
        # As each stands in a vocabulary, and how to find it in a text.
        self.terms: dict[str, re.Pattern[str]] = {}
        for word in words:
            whole = len(word) < SHORTEST_BEGINNING
            self.terms[f" {word} " if whole else f" {word}"] = finder(word, whole)

    def among(self, films: QuerySet[Game]) -> Iterator[int]:
        """Yields the films that may have the words, those with them in the title first.

        `hit` then makes sure.
        """
        titles = films.values_list("pk", "title") if self.terms else []
        keys = [key for key, title in sorted(titles, key=lambda film: not self._has_all(film[1]))]
        columns = ["story"] if self.public else ["story", "talk"]
        columns += [f"latest_{column}" for column in columns]
        tests = [reduce(or_, (_has(c, term) for c in columns)) for term in self.terms]
        # A few at a time, since a common word fills a page at once.
        for start in range(0, len(keys), BATCH):
            batch = keys[start : start + BATCH]
            # As a filter, PostgreSQL would try the words on every row before it looks at the keys.
            rows = Vocabulary.objects.filter(game__in=batch).annotate(has_all=Q(*tests))
            found = dict(rows.values_list("game", "has_all"))
            yield from filter(found.get, batch)

    def hit(self, game: Game) -> Hit | None:
        missing, most, best = set(self.terms), 0, None
        for post, is_talk, text in self._texts(game):
            found = self._terms_in(text)
            missing -= found
            if len(found) > most:
                most, best = len(found), (post, is_talk, text)
            if most == len(self.terms):
                break
        if missing or best is None:
            return None
        post, is_talk, text = best
        return Hit(post, is_talk, self._excerpt(text)) if post else Hit(None)

    def _texts(self, game: Game) -> Iterator[tuple[int | None, bool, str]]:
        def shown(text: str) -> str:
            return masked(text) if self.public else text

        yield None, False, shown(f"{game.title} {game.setting} {game.opening}")
        posts = game.posts.filter(status=Post.Status.STANDING).order_by("number")
        if self.public:
            posts = posts.exclude(kind=Kind.TALK)
        cuts = Cuts(game, public=True)
        for post in posts.only("game", "number", "kind", "status", "seat", "title", "html"):
            number, kind, title, html = post.number, post.kind, post.title, post.html
            if self.public:
                title, html = cuts.title(post), cuts.html(post)
            text = f"{title}: {prose_in(html)}" if title else prose_in(html)
            yield number, kind == Kind.TALK, shown(text)

    def _terms_in(self, text: str) -> set[str]:
        words = plain(text)
        return {term for term, pattern in self.terms.items() if pattern.search(words)}

    def _has_all(self, text: str) -> bool:
        return len(self._terms_in(text)) == len(self.terms)

    def _excerpt(self, text: str) -> tuple[tuple[str, bool], ...]:
        pieces = WORD_OR_NOT.split(text)
        first = next((n for n, piece in enumerate(pieces) if self._terms_in(piece)), 0)
        # Words and the gaps between them alternate, so this is eight words.
        start = max(first - 16, 0)
        excerpt, room = [("… ", False)] if start else [], EXCERPT
        for piece in pieces[start:]:
            if room <= 0:
                return (*excerpt, (" …", False))
            excerpt.append((piece[:EXCERPT], bool(self._terms_in(piece))))
            room -= len(piece)
        return tuple(excerpt)
