"""Whatever holds a whole film, such as its book or feed, built once for each version of the film.

A long film takes seconds to build. So one thread builds while the others who want it wait, and
only so many may wait that the rest of the site keeps threads of its own.
"""

import gc
import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from games.models import Game
from games.views.parts import BOOKS, LONG_BOOKS, Built, digest
from zombiecinema.http.busy import Busy

# Up to this, a film builds as fast as any other page.
MOST_EVENTS_OF_A_SHORT_FILM = 300
LARGEST_SHORT_BOOK = 500_000
NAMES = ("player__name", "player__email")

_films: WeakValueDictionary[int, threading.Lock] = WeakValueDictionary()
_finding_a_film = threading.Lock()


class Edition:
    """One thing made from a film as it stands. `facts` name it, and whatever else it shows."""

    def __init__(self, game: Game, public: bool, *facts: object) -> None:
        self._game = game
        version = (game.slug, game.public_slug, game.last_event, game.edits)
        reader = (get_language(), get_current_timezone_name(), public)
        # Players rename themselves without touching their films.
        players = () if public else list(game.seats.order_by("pk").values_list(*NAMES))
        self._key = digest(version, reader, players, facts)

    def content(self, build: Callable[[], bytes]) -> bytes:
        return self._built(build).content

    def file(
        self, request: HttpRequest, build: Callable[[], bytes], headers: dict[str, str]
    ) -> HttpResponse:
        """Serves it by itself, or answers 304 to a reader who has it."""
        built = self._built(build)
        response = HttpResponse(built.content, headers={**headers, "ETag": f'"{built.tag}"'})
        return get_conditional_response(request, response["ETag"], response=response) or response

    def within(
        self, request: HttpRequest, page: HttpResponse, build: Callable[[], str]
    ) -> HttpResponse:
        """Serves it in place of a page's `<!--book-->`, or answers 304 to a reader who has both."""
        built = self._built(lambda: build().encode())
        page["ETag"] = f'"{built.tag}-{_tag(page.content)}"'
        # Put in last, since each level of the templates would copy the whole film.
        before, _, after = page.content.partition(b"<!--book-->")
        page.content = before
        page.writelines([built.content, after])
        page["Content-Length"] = len(before) + len(built.content) + len(after)
        return get_conditional_response(request, page["ETag"], response=page) or page

    def _built(self, build: Callable[[], bytes]) -> Built:
        if kept := self._kept():
            return kept
        with building(self._game):
            if kept := self._kept():
                return kept
            content = build()
            if _is_long(self._game):
                # Its rows refer to each other, and would stay until the collector came by.
                gc.collect()
            built = Built(content, _tag(content))
            (LONG_BOOKS if len(content) > LARGEST_SHORT_BOOK else BOOKS).set(self._key, built)
            return built

    def _kept(self) -> Built | None:
        kept: Built | None = BOOKS.get(self._key) or LONG_BOOKS.get(self._key)
        return kept


def _tag(content: bytes) -> str:
    return hashlib.blake2s(content, digest_size=12).hexdigest()


@contextmanager
def building(game: Game) -> Iterator[None]:
    """Lets one thread at a time work on a whole film. Raises `Busy` if too many are waiting."""
    with _finding_a_film:
        film = _films.setdefault(game.pk, threading.Lock())
    is_long = _is_long(game)
    places = _places(settings.WEB_THREADS)
    if is_long and not places.acquire(blocking=False):
        raise Busy
    try:
        with film:
            yield
    finally:
        if is_long:
            places.release()


def _is_long(game: Game) -> bool:
    return game.last_event > MOST_EVENTS_OF_A_SHORT_FILM


@cache
def _places(threads: int) -> threading.Semaphore:
    return threading.Semaphore(max(1, threads * 2 // 3))
