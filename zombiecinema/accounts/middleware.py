"""Each page in its reader's language and time zone."""

from collections.abc import Callable
from datetime import UTC, tzinfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

from zombiecinema.accounts.models import Player

View = Callable[[HttpRequest], HttpResponse]


def language_and_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        zone: tzinfo
        if isinstance(request.user, Player):
            language, zone = request.user.language, request.user.zone
        else:
            language, zone = translation.get_language_from_request(request), UTC
        with translation.override(language), timezone.override(zone):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware
