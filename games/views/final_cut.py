"""Where the book is tidied: by its editors, and by each author for their own posts."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.actions import final_cut as cuts
from games.audience import cutting, prose
from games.audience.cutting import Rights
from games.audience.cutting_room import reels_of, strips_for
from games.audience.film import Film
from games.audience.litter import litter_in
from games.door import final_cut as f
from games.door.intents import FinalCut
from games.door.problem import Problem
from games.models import Seat
from games.views import typed
from games.views.access import player_of, seated


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def final_cut(request: HttpRequest, seat: Seat) -> HttpResponse:
    game, problem = seat.game, ""
    if request.method == "POST" and not (problem := _press(request, seat)):
        return redirect(f"{request.path}#{_anchor(request.POST)}")
    film, rights = Film(game), Rights.of(game, seat)
    author = None if rights.edits else seat.player_id
    context = _context(seat, film, problem) | {
        "rights": rights,
        "reels": reels_of(strips_for(game, film, seat)),
        "litter": litter_in(game, film, author) if rights.cuts_own else [],
        "blurb": request.POST.get("blurb", game.blurb),
        "longest_blurb": cuts.LONGEST_BLURB,
        "others": [(s, film.names[s.number]) for s in cutting.present(game) if s != seat],
        "untold": cutting.in_force(game).filter(mailed=False).exists(),
        "me": seat,
    }
    return render(request, "games/cut/room.html", context)


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def trim(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    game, film, problem = seat.game, Film(seat.game), ""
    strip = next((s for s in strips_for(game, film, seat) if s.post.number == number), None)
    if strip is None or not strip.may_cut:
        raise Http404
    back = f"{reverse('final_cut', args=[game.slug])}#post-{number}"
    text = prose.text_of(strip.html).strip()
    revisions = game.posts.get(number=number).revisions.count()
    if request.method == "POST":
        text, revisions = request.POST.get("text", ""), typed.number(request.POST, "revisions") or 0
        if not (problem := _change(request, seat, f.TrimTo(number, text, revisions))):
            return redirect(back)
    context = {"post": strip.post, "text": text, "revisions": revisions, "back": back}
    return render(request, "games/cut/trim.html", _context(seat, film, problem) | context)


@login_required
def former_cut(request: HttpRequest, seat: int) -> HttpResponse:
    own = get_object_or_404(player_of(request).seats, pk=seat)
    page = reverse("former_posts", args=[own.pk])
    if request.method == "POST" and (problem := _press(request, own)):
        messages.error(request, problem)
        return redirect(page)
    return redirect(f"{page}#{_anchor(request.POST)}")


def _press(request: HttpRequest, seat: Seat) -> str:
    """Does what the form asks. Returns why not, if it is refused."""
    intent = _intent(request.POST)
    if intent is None:
        return _("That page was out of date. Look again, and send it once more.")
    return _change(request, seat, intent)


def _change(request: HttpRequest, seat: Seat, intent: FinalCut) -> str:
    try:
        messages.success(request, cuts.change(seat, intent))
    except Problem as problem:
        return str(problem)
    return ""


def _intent(data: QueryDict) -> FinalCut | None:
    action, *values = data.get("do", "").split() or [""]
    if not all(re.fullmatch("[0-9]{1,9}", value) for value in values):
        return None
    match action, [int(value) for value in values]:
        case "drop", [post]:
            return f.Drop(post)
        case "trim", [post, revisions, *places]:
            return f.Trim(post, tuple(places), revisions)
        case "restore", [post, cut]:
            return f.Restore(post, cut)
        case "title", [post]:
            return f.TitleScene(post, typed.line(data, "title"))
        case "blurb", []:
            return f.WriteBlurb(data.get("blurb", ""))
        case "editor", []:
            return f.NameEditor(typed.number(data, "editor"))
        case "tell", []:
            return f.TellAuthors()
    return None


def _anchor(data: QueryDict) -> str:
    """Where on the page the button was."""
    post = re.match(r"\w+ ([0-9]+)", data.get("do", ""))
    return "litter" if "litter" in data else f"post-{post[1]}" if post else "content"


def _context(seat: Seat, film: Film, problem: str) -> dict[str, object]:
    home = seat.game.get_absolute_url()
    return {"film": film, "slug": film.slug, "home": home, "problem": problem}
