"""One post: what can be done about it, its history, and editing it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import editing
from games.actions.submissions import new_token
from games.audience import cutting, history
from games.audience.post_moves import can_xcard, offers_on
from games.audience.thread import shown
from games.door.problem import Problem
from games.models import Cut, Post, Seat
from games.views import typed
from games.views.access import seated
from games.views.screen import Screen


@seated
@require_safe
def post(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """Its menu also opens inside the thread, which spares the film page working out each one."""
    row, screen = _find(seat, number), Screen(request, seat)
    told, own = shown(screen.film, row), row.seat.player_id == seat.player_id
    context = _context(screen, row) | {
        "offers": offers_on(screen.view, told, own),
        "can_xcard": can_xcard(told),
        "can_report": not (own or told.is_gap or seat.game.practice),
        "can_edit": own and row.status == Post.Status.STANDING,
        "own_mail": own and told.by_mail and not told.is_gap,
    }
    if "menu" in request.GET:
        return render(request, "games/film/post_menu.html", context | {"in_thread": True})
    context |= {
        "token": new_token(),
        "wordings": history.wordings(row),
        "original": history.original_mail(row, seat),
    }
    return render(request, "games/post.html", context)


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    row = _find(seat, number)
    if row.seat.player_id != seat.player_id:
        raise Http404
    in_thread = f"{seat.game.get_absolute_url()}?post={number}#post-{number}"
    if (back := request.GET.get("back")) in ("story", "public_story", "final_cut"):
        in_thread = f"{reverse(back, args=[seat.game.slug])}#post-{number}"
    text, title, problem, revisions = row.text, row.title, "", row.revisions.count()
    if row.pk == seat.sheet_id:
        title = seat.character
    if request.method == "POST":
        text, title = typed.Typed.posted(request.POST).text, typed.line(request.POST, "title")
        # A form that is out of date stays so, or a second click would get past the check.
        revisions = typed.number(request.POST, "revisions") or 0
        try:
            warnings = editing.edit(seat, number, text, title, revisions)
        except Problem as refusal:
            problem = str(refusal)
        else:
            messages.success(request, _("Your changes are saved."))
            for warning in warnings:
                messages.warning(request, warning)
            return redirect(in_thread)
    elif row.status != Post.Status.STANDING:
        return redirect(in_thread)
    context = _context(Screen(request, seat), row) | {
        "text": text,
        "title": title,
        "problem": problem,
        "back": in_thread,
        "trims": [
            cutting.described(cut) for cut in row.cuts.filter(kind=Cut.Kind.TRIM, restored=False)
        ],
        "revisions": revisions,
        "original": history.original_mail(row, seat),
    }
    return render(request, "games/edit.html", context)


def _find(seat: Seat, number: int) -> Post:
    return get_object_or_404(seat.game.posts.select_related("seat__player"), number=number)


def _context(screen: Screen, row: Post) -> dict[str, object]:
    return {
        "screen": screen,
        "film": screen.film,
        "slug": screen.film.slug,
        "home": screen.home,
        "zone": screen.zone,
        "post": shown(screen.film, row),
        "at": row.created_at,
    }
