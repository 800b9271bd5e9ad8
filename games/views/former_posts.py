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
    refused, problem, text = typed.number(request.POST, "post"), "", ""
    revisions = typed.number(request.POST, "revisions") or 0
    if refused:
        text = typed.Typed.posted(request.POST).text
        try:
            warnings = editing.edit_words(own, refused, text, revisions)
        except Problem as refusal:
            problem = str(refusal)
        else:
            messages.success(request, _("Your changes are saved."))
            for warning in warnings:
                messages.warning(request, warning)
            return redirect(f"{request.path}#post-{refused}")
    film = Film(own.game)
    strips = {strip.post.number: strip for strip in strips_for(own.game, film, own)}
    context = {
        "has_a_say": own in says_left_to(player_of(request)),
        "title": film.title,
        "seat": own,
        "posts": [
            (shown(film, row), row.revisions.count(), strips.get(row.number)) for row in rows
        ],
        "refused": refused,
        "problem": problem,
        "text": text,
    }
    return render(request, "games/former_posts.html", context)
