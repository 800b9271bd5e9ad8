"""What a player finds at a film where they no longer sit: why, and their unsent words."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.actions import desk
from games.lexicon.text import normalise
from games.models import Seat
from zombiecinema.accounts import limits

# The routes that a browser shows. The others are asked by scripts, which need a plain 404.
SHOWN = ("film", "move")


def unseated(request: HttpRequest, slug: str) -> HttpResponse:
    """Raises Http404 for someone who never had a seat."""
    seats = Seat.objects.filter(player=request.user.pk or 0, game__slug=slug)
    seat = seats.select_related("desk").order_by("pk").last()
    if seat is None or "HX-Request" in request.headers:
        raise Http404
    shown = seat.parting and request.resolver_match and request.resolver_match.url_name in SHOWN
    texts = [normalise(request.POST.get("text", "")).strip()]
    # Someone whom the film began without never had a part in it to keep words for.
    had_a_part = shown and seat.parting != Seat.Parting.LEFT_OUT
    if shown:
        if had_a_part and texts[0] and limits.MOVES.allows(seat.player_id):
            desk.put_aside(seat, texts[0])
        texts.append(seat.desk.typed.get("text", "").strip() if hasattr(seat, "desk") else "")
        texts += seat.drafts.order_by("-pk").values_list("text", flat=True)
    context = {"seat": seat, "texts": list(dict.fromkeys(filter(None, texts)))}
    return render(request, "games/unseated.html", context, status=200 if had_a_part else 404)
