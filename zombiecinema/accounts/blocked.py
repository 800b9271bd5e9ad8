"""Someone who is blocked can't sign in, but can still download and delete their account.

A right code or password lets their session do just that, for a while.
"""

import time
from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from zombiecinema.accounts.models import Player

View = Callable[[HttpRequest], HttpResponse]

PROVED = "blocked_player"
PROVED_SECONDS = 30 * 60


def remember(request: HttpRequest, player: Player) -> None:
    """Notes that this session has proved to be the blocked player."""
    request.session.cycle_key()
    request.session[PROVED] = {"player": player.pk, "until": time.time() + PROVED_SECONDS}


def remembered(request: HttpRequest) -> Player | None:
    proved = request.session.get(PROVED)
    if not proved or proved["until"] < time.time():
        return None
    return Player.objects.filter(pk=proved["player"], is_active=False, deleted=False).first()


def holder(request: HttpRequest) -> Player | None:
    """Returns the player who is signed in, or the blocked one who has just tried to."""
    return request.user if isinstance(request.user, Player) else remembered(request)


def even_if_blocked(view: View) -> View:
    """Does what `login_required` does, but lets any `holder` through."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        return view(request) if holder(request) else redirect_to_login(request.get_full_path())

    return guarded


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "account/account_inactive.html", {"blocked": remembered(request)})
