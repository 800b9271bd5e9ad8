"""Whose token a request bears, and which films and moves that opens."""

from typing import cast

from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from games.api.refusals import ApiCode
from games.door.problem import Problem
from games.models import Seat
from zombiecinema.accounts import tokens
from zombiecinema.accounts.models import Player


class Authorized(HttpRequest):
    """A request whose token was good."""

    auth: Player
    read_only: bool


class Token(HttpBearer):
    openapi_description = "A personal token, made under Settings. A read-only one can only GET."

    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        found = tokens.find(token.strip())
        if found is None:
            return None
        # `language_and_zone` puts both back once the request is answered.
        translation.activate(found.player.language)
        timezone.activate(found.player.zone)
        if found.read_only and request.method != "GET":
            raise Problem(_("This token can only read."), code=ApiCode.READ_ONLY)
        cast(Authorized, request).read_only = found.read_only
        return found.player


def find_seat(player: Player, slug: str) -> Seat | None:
    seats = Seat.objects.current().filter(player=player, game__slug=slug, game__practice=False)
    seat = seats.select_related("game").first()
    return seat if seat and not seat.has_left else None


def seat_in(player: Player, slug: str) -> Seat:
    if seat := find_seat(player, slug):
        return seat
    raise no_such_film()


def no_such_film() -> Problem:
    """Returns the one refusal for a film that is someone else's, and for one that is nobody's."""
    return Problem(_("You have a seat in no film of that name."), code=ApiCode.NOT_FOUND)
