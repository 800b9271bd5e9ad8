"""The visitor's seat in a practice film. A cookie holds it, whoever signs in or out."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urldefrag

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.actions import desk, practice, stand_ins
from games.box.practice import VISITOR, script
from games.door.practice import NEEDS_A_REAL_FILM
from games.lexicon.text import normalise
from games.models import Desk, Game, Seat
from games.rules.state import Wait
from games.rules.waits import owed_by

COOKIE = "practice"
# Any other page of a film is about people outside it.
ROUTES = {
    *("film", "film_live", "story", "recap", "download", "dice", "post", "edit_post"),
    *("move", "mark_read", "autosave", "preview", "compose", "practice_example", "own_subjects"),
    *("send_draft", "edit_draft", "discard_draft"),
}
# After these the stand-ins play. `compose` moves nothing, and lets them make up for a crash.
MOVING = {"move", "send_draft", "compose"}


def hold(response: HttpResponse, game: Game) -> None:
    """Makes the film this browser's own."""
    response.set_signed_cookie(
        COOKIE,
        game.slug,
        max_age=practice.LIFETIME,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def held(request: HttpRequest, slug: str | None = None) -> Seat | None:
    """Returns the seat in this browser's practice film; with a slug, only if it is that film."""
    own = request.get_signed_cookie(COOKIE, "")
    if not own or slug not in (None, own):
        return None
    seats = Seat.objects.select_related("game", "desk", "player").filter(number=VISITOR)
    young = seats.filter(game__created_at__gt=timezone.now() - practice.LIFETIME)
    seat = young.filter(game__slug=own, game__practice=True).first()
    return seat if seat and not seat.has_left else None


def serve(
    request: HttpRequest, slug: str, view: Callable[..., HttpResponse], **kwargs: Any
) -> HttpResponse:
    """Runs a film's view for the visitor, and has the stand-ins answer whatever they did."""
    if (seat := held(request, slug)) is None:
        return _gone(request)
    route = request.resolver_match and request.resolver_match.url_name
    with translation.override(_language(seat)):
        if route not in ROUTES:
            messages.info(request, _(NEEDS_A_REAL_FILM))
            return redirect(seat.game)
        try:
            response = view(request, seat, **kwargs)
            if request.method == "POST" and route in MOVING:
                return _answered(request, seat, response)
        except Game.DoesNotExist:
            # Another tab has just started afresh.
            return _gone(request)
    return response


def own_words(text: str) -> str:
    """Returns a composer's text without the examples that stand in it unchanged."""
    for example in script()["examples"].values():
        text = text.replace(example["text"], "")
    return text.strip()


def _tidy_composer(seat: Seat) -> None:
    """After a move that took no words: drops an unused example, and lets the next hint lead."""
    if hasattr(seat, "desk") and (typed := seat.desk.typed):
        text = own_words(typed.get("text", ""))
        kept = typed | {"text": text, "written_for": ""} if text else {}
        Desk.objects.filter(seat=seat, typed=typed).update(typed=kept)


def _language(seat: Seat) -> str | None:
    """Returns the language that `/language` chose, or else the one of the site's other pages."""
    assert seat.player
    return seat.player.language if seat.player.chose_language else translation.get_language()


def _answered(request: HttpRequest, before: Seat, response: HttpResponse) -> HttpResponse:
    game, asked = before.game, _asked(before)
    if (seat := held(request, game.slug)) is None:
        practice.delete(game.slug)
        messages.info(request, _("Your practice film is deleted."))
        return redirect("practice")
    with translation.override(_language(seat)):
        if _asked(seat) != asked:
            _tidy_composer(seat)
        stand_ins.play_on(game.pk)
    game.refresh_from_db()
    if game.last_event == seat.game.last_event:
        return response
    # Whoever comes back later then finds the latest exchange, and not the film's first page.
    desk.mark_read(seat, seat.game.state.posts, seat.game.last_event)
    home, first = game.get_absolute_url(), seat.game.state.posts + 1
    anchor = urldefrag(response.url).fragment if isinstance(response, HttpResponseRedirect) else ""
    # A move without words would land at the composer, below what the stand-ins made of it.
    if anchor in ("", "composer"):
        anchor = f"post-{first}" if game.state.posts >= first else "composer"
    return redirect(f"{home}?post={max(1, first - 1)}#{anchor}")


def _asked(seat: Seat) -> list[Wait]:
    return owed_by(seat.game.state, seat.number)


def _gone(request: HttpRequest) -> HttpResponse:
    """Offers a new film, and gives back what was written for this one."""
    if "HX-Request" in request.headers:
        raise Http404
    text = normalise(request.POST.get("text", "")).strip()
    context = {"gone": True, "text": text, "seat": held(request)}
    return render(request, "games/practice.html", context, status=404)
