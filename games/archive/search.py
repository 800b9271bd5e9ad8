"""Finds the films that have all of some words, and the posts in each that match them best.

A film's `Gist` says whether it may have the words in order, and its `Vocabulary` whether it may
have them at all. What is shown is then confirmed in its posts.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import chain, islice
from operator import or_

from django.db.models import BinaryField, Q, QuerySet, Value
from django.db.models.functions import StrIndex, Substr
from django.db.models.lookups import GreaterThan

from games.archive.matching import Excerpt, Match, Matcher
from games.audience import searchable
from games.language import phrase_filter
from games.language.query import Query
from games.models import Game, Vocabulary
from games.rules.state import Kind

BATCH = 50
# So many films are read to see if they really have the words in order. Then the filter is trusted.
MOST_CONFIRMED = 20
MOST_QUOTED_PROBES = 3


@dataclass(frozen=True)
class Hit:
    # None where the film's title or setting has the words.
    post: int | None
    is_talk: bool = False
    excerpt: Excerpt = ()


@dataclass(frozen=True)
class Place:
    post: int | None
    is_talk: bool
    match: Match


def _has(column: str, term: str) -> Q:
    """Makes the condition that a column holds a term. LIKE would take twice as long."""
    return Q(GreaterThan(StrIndex(column, Value(term)), 0))


class Search:
    def __init__(self, typed: str, public: bool) -> None:
        self.public = public
        self._query = Query(typed)
        self._matcher = Matcher(self._query)
        self._required = sum(1 << self._query.terms.index(term) for term in self._query.required)
        self._with_cuts: set[int] | None = None
        self._read: dict[int, list[Place]] = {}

    def among(self, films: QuerySet[Game]) -> Iterator[int]:
        """Yields the films that may have the words; `hits` then makes sure.

        Those with the words in order come first, and then those with the words in their title.
        """
        if not self._query.terms:
            return
        self._with_cuts = searchable.with_cuts(films)
        likely, others = self._sorted(films)
        candidates, doubted = self._with_all_words(likely), []
        first = list(islice(candidates, MOST_CONFIRMED))
        games = Game.objects.only(*searchable.PREMISE).in_bulk(first)
        for key in first:
            if places := self._places(games[key]):
                if places[0].match.is_in_order:
                    yield key
                else:
                    doubted.append(key)
        yield from chain(candidates, doubted, self._with_all_words(others))

    def hits(self, game: Game, most: int) -> tuple[list[Hit], int]:
        """Returns the film's best hits, and how many posts it has that match."""
        places = self._places(game)
        in_posts = [place for place in places if place.post]
        shown = [Hit(place.post, place.is_talk, place.match.excerpt) for place in in_posts[:most]]
        return shown or [Hit(None)] * bool(places), len(in_posts)

    def hit(self, game: Game) -> Hit | None:
        return next(iter(self.hits(game, 1)[0]), None)

    def _sorted(self, films: QuerySet[Game]) -> tuple[list[int], list[int]]:
        """Returns the films that may have the words in order, and those that can't."""
        query = self._query
        whole = phrase_filter.probes(query.keywords())
        quoted = [each for q in query.quoted for each in phrase_filter.probes(query.keywords(q))]
        del quoted[MOST_QUOTED_PROBES:]
        # A gist has only what the public sees.
        probes = list(dict.fromkeys(whole + quoted)) if self.public else []
        blocks = [
            Substr("gist__phrases", p.offset + 1, phrase_filter.BLOCK, output_field=BinaryField())
            for p in probes
        ]
        ranked = []
        for key, title, *found in films.values_list("pk", "title", *blocks):
            pairs = zip(probes, found, strict=True)
            lacks = {probe for probe, block in pairs if block and not probe.is_in(bytes(block))}
            if lacks.isdisjoint(quoted):
                in_title = self._has_all(self._matcher.match(title))
                ranked.append((bool(lacks) or not whole, not in_title, len(lacks), key))
        ranked.sort(key=lambda film: film[:-1])
        return [film[-1] for film in ranked if not film[0]], [f[-1] for f in ranked if f[0]]

    def _with_all_words(self, keys: list[int]) -> Iterator[int]:
        columns = ["story"] if self.public else ["story", "talk"]
        columns += [f"latest_{column}" for column in columns]
        # The longest is likely the rarest, and so spares the database looking for the others.
        terms = sorted(self._query.required, key=lambda term: -len(term.word.bare))
        tests = [
            reduce(or_, (_has(column, way) for column in columns for way in term.in_vocabulary))
            for term in terms
        ]
        # A few at a time, since a common word fills a page at once.
        for start in range(0, len(keys), BATCH):
            batch = keys[start : start + BATCH]
            # As a filter, PostgreSQL would try the words on every row before it looks at the keys.
            rows = Vocabulary.objects.filter(game__in=batch).annotate(has_all=Q(*tests))
            found = dict(rows.values_list("game", "has_all"))
            yield from filter(found.get, batch)

    def _places(self, game: Game) -> list[Place]:
        """Returns where the film matches, best first; nothing if it lacks a word or a quote."""
        if game.pk not in self._read:
            places = list(self._matches(game))
            matches = [place.match for place in places]
            quotes = {n for match in matches for n in match.quotes} if self._query.quoted else ()
            fits = self._has_all(*matches) and len(quotes) == len(self._query.quoted)
            self._read[game.pk] = self._worth_showing(places) if fits else []
        return self._read[game.pk]

    def _matches(self, game: Game) -> Iterator[Place]:
        has_cuts = self._with_cuts is None or game.pk in self._with_cuts
        for number, kind, text in searchable.posts_of(game, self.public, has_cuts):
            if match := self._matcher.match(text):
                yield Place(number, kind == Kind.TALK, match)
        if match := self._matcher.match(searchable.premise_of(game, self.public)):
            yield Place(None, False, match)

    def _worth_showing(self, places: list[Place]) -> list[Place]:
        """Ranks those with a quoted phrase, or else those with as many words as the best has."""
        most = max(place.match.found.bit_count() for place in places)
        if self._query.quoted:
            places = [place for place in places if place.match.quotes]
        else:
            # A long run beats more words, but finding runs takes time.
            places = [place for place in places if 2 * place.match.found.bit_count() > most]
        places.sort(key=lambda place: place.match.rank, reverse=True)
        least = 0 if self._query.quoted else places[0].match.found.bit_count()
        return [place for place in places if place.match.found.bit_count() >= least]

    def _has_all(self, *matches: Match | None) -> bool:
        found = reduce(or_, (match.found for match in matches if match), 0)
        return found & self._required == self._required
