"""A film's poster, as a picture."""

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response, set_response_etag
from django.views.decorators.http import require_safe

from games.archive.poster import poster_of
from games.models import Game
from games.views.access import on_show


@on_show
@require_safe
def poster(request: HttpRequest, game: Game, size: str) -> HttpResponse:
    picture = HttpResponse(poster_of(game, size, public=True), content_type="image/jpeg")
    set_response_etag(picture)
    return get_conditional_response(request, picture["ETag"], response=picture) or picture
