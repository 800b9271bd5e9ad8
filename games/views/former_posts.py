"""A player's own posts in a film that they have left. They can still edit them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import editing
from games.audience.consent import says_left_to
from games.audience.cutting_room import strips_for
from games.audience.film import Film
from games.audience.former import own_posts
from games.audience.thread import shown
from games.door.problem import Problem
from games.views import typed
from games.views.access import player_of


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def former_posts(request: HttpRequest, seat: int) -> HttpResponse:
    own = get_object_or_404(player_of(request).seats.select_related("game"), pk=seat)
    rows = list(own_posts(own))
    if not rows:
        raise Http404
    saved, problem = typed.number(request.POST, "post"), ""
    text, revisions = typed.Typed.posted(request.POST).text, typed.number(request.POST, "revisions")
    if saved:
        try:
            warnings = editing.edit_words(own, saved, text, revisions or 0)
        except Problem as refusal:
            problem = str(refusal)
        else:
            messages.success(request, _("Your changes are saved."))
            for warning in warnings:
                messages.warning(request, warning)
            return redirect(f"{request.path}#post-{saved}")
    film = Film(own.game)
    context: dict[str, object] = {"title": film.title, "seat": own}
    # One post at a time and on a page of its own, so that no button can lose words typed elsewhere.
    number = saved or typed.number(request.GET, "edit")
    row = next((each for each in rows if each.number == number), None)
    if row or problem:
        context |= {
            "number": number,
            "problem": problem,
            "text": row.text if row and not problem else text,
            "revisions": row.revisions.count() if row else 0,
        }
        return render(request, "games/former_edit.html", context)
    strips = {strip.post.number: strip for strip in strips_for(own.game, film, own)}
    context |= {
        "has_a_say": own in says_left_to(player_of(request)),
        "posts": [(shown(film, row), strips.get(row.number)) for row in rows],
    }
    return render(request, "games/former_posts.html", context)
