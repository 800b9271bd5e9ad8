"""What a browser needs to put the site on a home screen, and to show its notifications."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

COLOUR = "#15120f"
ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable"))


@cache_control(private=True, max_age=24 * 3600)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    described = {
        "id": reverse("front"),
        "name": "Zombie Cinema",
        "short_name": "Zombie Cinema",
        "description": _("Tell a zombie film with your friends, one move at a time."),
        "lang": get_language(),
        "start_url": reverse("my_films"),
        "scope": reverse("front"),
        "display": "standalone",
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is no static file, since a worker reaches only the pages below its own address."""
    return render(request, "channels/service-worker.js", content_type="text/javascript")
