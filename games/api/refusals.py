"""How the API says no: an HTTP status, a code and a sentence."""

import json
from enum import StrEnum, auto
from http import HTTPStatus

from django.http import HttpResponse
from django.utils.translation import gettext as _

from games.door.problem import Code, Problem
from zombiecinema.accounts.answers import Answer
from zombiecinema.http import busy


class ApiCode(StrEnum):
    """The API's own refusals, beside the door's `Code` and the rules' `Reason`."""

    MALFORMED = auto()
    UNAUTHORIZED = auto()
    READ_ONLY = auto()
    NOT_FOUND = auto()
    WRONG_METHOD = auto()
    TOO_LARGE = auto()
    KEY_REUSED = auto()
    BUSY = auto()
    SERVER_ERROR = auto()


# Every other code says that the film, as it stands, does not allow the move.
STATUSES: dict[str, HTTPStatus] = {
    ApiCode.MALFORMED: HTTPStatus.BAD_REQUEST,
    ApiCode.UNAUTHORIZED: HTTPStatus.UNAUTHORIZED,
    ApiCode.READ_ONLY: HTTPStatus.FORBIDDEN,
    ApiCode.NOT_FOUND: HTTPStatus.NOT_FOUND,
    ApiCode.WRONG_METHOD: HTTPStatus.METHOD_NOT_ALLOWED,
    ApiCode.TOO_LARGE: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    ApiCode.KEY_REUSED: HTTPStatus.UNPROCESSABLE_ENTITY,
    Code.INVALID: HTTPStatus.UNPROCESSABLE_ENTITY,
    Code.NEEDS_TEXT: HTTPStatus.UNPROCESSABLE_ENTITY,
    Code.NO_SUCH_OPTION: HTTPStatus.UNPROCESSABLE_ENTITY,
    Code.TOO_LONG: HTTPStatus.UNPROCESSABLE_ENTITY,
    Code.TOO_FAST: HTTPStatus.TOO_MANY_REQUESTS,
    ApiCode.SERVER_ERROR: HTTPStatus.INTERNAL_SERVER_ERROR,
    ApiCode.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}
HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.TOO_MANY_REQUESTS: {"Retry-After": "60"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": busy.SECONDS},
}
JSON = "application/json; charset=utf-8"


def malformed(faults: str) -> Problem:
    problem = _("The request does not fit the API's description. {faults}.")
    return Problem(problem.format(faults=faults), code=ApiCode.MALFORMED)


def refusal(code: str, sentence: str, held: bool = False) -> Answer:
    body = json.dumps({"code": code, "message": sentence, "held": held})
    return Answer(STATUSES.get(code, HTTPStatus.CONFLICT), body)


def respond(answer: Answer, **headers: str) -> HttpResponse:
    headers |= HEADERS.get(answer.status, {})
    return HttpResponse(answer.body, JSON, answer.status, headers=headers)
