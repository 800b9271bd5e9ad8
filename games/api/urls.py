"""Version 1 of the API: its routes below /api/v1/, its description, and what an error becomes."""

import logging
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.operation import Operation

from games.api import films, moves, requests, schemas, stories
from games.api.access import Authorized, Token
from games.api.refusals import ApiCode, malformed, refusal, respond
from games.door.problem import Problem
from zombiecinema.http.busy import Busy

DESCRIPTION = """Play Zombie Cinema from a program, or read the public stories.

Fetch a film. While it has `questions`, choose one of its `options`, and post that option's `id`
with the film's `moment` and your `text`. The site's page /api/ walks through it.

Sentences come in the language of the token's player. Answers may gain fields, options and codes."""
MOST_FAULTS_NAMED = 5

logger = logging.getLogger(__name__)


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


# Ninja's own pages would load scripts from a CDN, and look for its routes among the site's.
api = Api(
    title="Zombie Cinema",
    version="1",
    description=DESCRIPTION,
    auth=Token(),
    openapi_url=None,
    docs_url=None,
    servers=[{"url": "/"}],
)
for module in (films, moves, stories):
    api.add_router("", module.router)


@api.get("/", auth=None, response=schemas.Index, include_in_schema=False)
def index(request: HttpRequest) -> schemas.Index:
    root = settings.SITE_URL + reverse("api_root")
    return schemas.Index(
        guide=settings.SITE_URL + reverse("api_guide"),
        openapi=f"{root}openapi.json",
        films=f"{root}films",
        stories=f"{root}stories",
    )


@api.get("/openapi.json", auth=None, include_in_schema=False)
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_description())


@cache
def _description() -> dict[str, Any]:
    return api.get_openapi_schema(path_prefix=reverse("api_root"))


@api.exception_handler(Problem)
def refused(request: HttpRequest, problem: Problem) -> HttpResponse:
    return respond(refusal(problem.code, str(problem)))


@api.exception_handler(AuthenticationError)
def unauthorized(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    problem = _("Send a token, as “Authorization: Bearer TOKEN”. You can make one at {url}")
    if request.headers.get("Authorization", "").lower().startswith("bearer "):
        problem = _(
            "That token is incomplete or revoked, or its account is closed. You can make a new one "
            "at {url}"
        )
    url = settings.SITE_URL + reverse("account_tokens")
    return respond(refusal(ApiCode.UNAUTHORIZED, problem.format(url=url)))


@api.exception_handler(HttpError)
def not_json(request: HttpRequest, error: HttpError) -> HttpResponse:
    return respond(refusal(ApiCode.MALFORMED, _("The request's body must be JSON, in UTF-8.")))


@api.exception_handler(ValidationError)
def misfit(request: HttpRequest, error: ValidationError) -> HttpResponse:
    faults = "; ".join(map(_fault, error.errors[:MOST_FAULTS_NAMED]))
    problem, route = malformed(faults), request.resolver_match
    if route and route.url_name == "move":
        return respond(moves.unreadable(cast(Authorized, request), route.kwargs["slug"], problem))
    return respond(refusal(problem.code, str(problem)))


@api.exception_handler(RequestDataTooBig)
@api.exception_handler(TooManyFieldsSent)
def too_large(request: HttpRequest, error: Exception) -> HttpResponse:
    return respond(refusal(ApiCode.TOO_LARGE, _("The request is far too large.")))


@api.exception_handler(Busy)
def busy(request: HttpRequest, error: Busy) -> HttpResponse:
    return respond(refusal(ApiCode.BUSY, _("The site is busy; please try again in a moment.")))


@api.exception_handler(Exception)
def failed(request: HttpRequest, error: Exception) -> HttpResponse:
    logger.error("The API failed at %s", request.path, exc_info=error)
    problem = _("Something went wrong on our side; please try again later.")
    return respond(refusal(ApiCode.SERVER_ERROR, problem))


def _fault(error: dict[str, Any]) -> str:
    """Returns one of pydantic's complaints, with the field as the request spells it."""
    source, *path = error["loc"]
    # A body's path starts with the name of the view's argument.
    field = ".".join(map(str, path[1:] if source == "body" else path)) or source
    return f"{requests.line(field)[:80]}: {error['msg']}"


urlpatterns = api.urls[0]
