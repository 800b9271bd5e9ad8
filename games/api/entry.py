"""The site's routes into the API. django-ninja is loaded by the first call, as it costs 13 MB."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.api.refusals import ApiCode, refusal, respond

ROUTES = "games.api.urls"


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    """Shows the page that explains the API."""
    return render(request, "api/guide.html", {"api": settings.SITE_URL + reverse("api_root")})


# No cookie counts here, only a token, so there is no request to forge.
@csrf_exempt
@never_cache
def call(request: HttpRequest, route: str = "") -> HttpResponse:
    """Hands a request to the API's own routes, with or without a slash at its end."""
    try:
        match = resolve(f"/{route.removesuffix('/')}", ROUTES)
    except Resolver404:
        problem = _("The API has no such route. They are listed at {url}")
        url = settings.SITE_URL + reverse("api_guide")
        return respond(refusal(ApiCode.NOT_FOUND, problem.format(url=url)))
    request.resolver_match = match
    response: HttpResponse = match.func(request, **match.kwargs)
    if isinstance(response, HttpResponseNotAllowed):
        problem = _("This route takes only {methods}.").format(methods=response["Allow"])
        return respond(refusal(ApiCode.WRONG_METHOD, problem), Allow=response["Allow"])
    return response
