"""Finds the films that have all of some words, and the place in each that has most of them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import StrIndex
from django.db.models.lookups import GreaterThan

from games.audience.masking import masked
from games.language.keywords import keywords, prose_in
from games.models import Game, Post
from games.rules.state import Kind

MOST_TERMS = 8
# From this length on, a term also finds the words that begin with it.
SHORTEST_BEGINNING = 3
EXCERPT = 200
WORD_OR_NOT = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+)")


@dataclass(frozen=True)
class Hit:
    # None where the film's title or setting has the words.
    post: int | None
    is_talk: bool = False
    # Stretches of text, and whether each is one of the words.
    excerpt: tuple[tuple[str, bool], ...] = ()


class Search:
    def __init__(self, typed: str, public: bool) -> None:
        self.typed, self.public = typed, public
        terms = list(dict.fromkeys(keywords(typed)))[:MOST_TERMS]
        self.terms = [f" {t}" if len(t) >= SHORTEST_BEGINNING else f" {t} " for t in terms]

    def among(self, films: QuerySet[Game]) -> QuerySet[Game]:
        """Those that may have the words, with titles that have them first. `hit` makes sure."""
        columns = ["story"] if self.public else ["story", "talk"]
        for term in self.terms:
            found = (StrIndex(f"vocabulary__{column}", Value(term)) for column in columns)
            films = films.filter(Q(*(GreaterThan(at, 0) for at in found), _connector=Q.OR))
        titled = films.alias(titled=Q(title__icontains=self.typed))
        return titled.order_by("-titled", *films.query.order_by) if self.terms else films.none()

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
        for number, kind, title, html in posts.values_list("number", "kind", "title", "html"):
            text = f"{title}: {prose_in(html)}" if title else prose_in(html)
            yield number, kind == Kind.TALK, shown(text)

    def _terms_in(self, text: str) -> set[str]:
        words = f" {' '.join(keywords(text))} "
        return {term for term in self.terms if term in words}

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
