"""The film as a book, on a page or in a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from games.archive import exports
from games.archive.story import story_of
from games.models import Seat
from games.views.access import seated


@seated
@require_safe
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    told = story_of(seat.game)
    context = {
        "story": told,
        "film": told.film,
        "home": seat.game.get_absolute_url(),
        "formats": list(exports.FORMATS),
    }
    return render(request, "games/story.html", context)


@seated
@require_safe
def download(request: HttpRequest, seat: Seat, format_name: str) -> HttpResponse:
    if format_name not in exports.FORMATS:
        raise Http404
    disposition = content_disposition_header(True, f"{seat.game.slug}.{format_name}")
    return HttpResponse(
        exports.export(seat.game_id, format_name),
        content_type=exports.FORMATS[format_name].media_type,
        headers={"Content-Disposition": disposition},
    )
