"""The routes that change a film: a move, and discarding held words."""

import json
from http import HTTPStatus

from django.http import HttpResponse
from django.utils.translation import gettext as _
from ninja import Router, Status

from games.actions import chosen
from games.actions.submit import Outcome
from games.api import requests, schemas
from games.api.access import Authorized, find_seat, no_such_film, seat_in
from games.api.refusals import ApiCode, refusal, respond
from games.api.repeats import is_new
from games.api.schemas import refusals
from games.door.moment import Moment
from games.door.problem import Problem
from games.models import Seat
from games.views.typed import unsign
from zombiecinema.accounts.answers import Answer, Attempt

router = Router(tags=["Moves"])


@router.post(
    "/films/{slug:slug}/moves",
    response={200: schemas.Played, **refusals(400, 401, 403, 404, 409, 413, 422, 429)},
    summary="Make a move",
)
def move(
    request: Authorized, slug: str, body: requests.Move, key: requests.IdempotencyKey = ""
) -> HttpResponse:
    """Plays one option. If it is refused, nothing has changed, and its text is held for you.

    A move is `stale` if the turn, framing, challenge or board that it needs has changed since
    its `moment`. What else the others have done meanwhile does not matter.
    """
    option, fields, until = body.chosen(), body.as_fields(), body.end()
    content = repr((option, fields, until))
    attempt = Attempt(request.auth, f"moves:{slug}", key, content, body.moment)
    seat = find_seat(request.auth, slug)
    # Before the seat is judged, since the first attempt may have been to quit.
    if first := attempt.first_answer():
        return respond(first)
    if seat is None:
        raise no_such_film()
    choice = chosen.Choice(seat, _moment(body.moment, seat), option, fields, until)
    with chosen.taking(choice, lambda: is_new(attempt)) as outcome:
        answer = (
            attempt.keep(_answer(outcome), outcome.anonymous) if outcome else attempt.first_answer()
        )
    assert answer
    return respond(answer)


@router.delete(
    "/films/{slug:slug}/held/{int:id}",
    response={204: None, **refusals(401, 403, 404)},
    summary="Discard held words",
)
def discard(request: Authorized, slug: str, id: int) -> Status[None]:
    """Deletes one of your `held` messages. One that you post after all goes by itself."""
    if not seat_in(request.auth, slug).drafts.filter(pk=id).delete()[0]:
        raise Problem(_("That message is no longer held."), code=ApiCode.NOT_FOUND)
    return Status(HTTPStatus.NO_CONTENT, None)


def unreadable(request: Authorized, slug: str, problem: Problem) -> Answer:
    """Refuses a move that does not fit its schema, and holds its text if it has one."""
    body, seat = json.loads(request.body or "{}"), find_seat(request.auth, slug)
    text = body.get("text") if isinstance(body, dict) else None
    if seat and isinstance(text, str):
        return _answer(chosen.hold(seat, requests.clean(text), problem))
    return refusal(problem.code, str(problem))


def _moment(signed: str, seat: Seat) -> Moment | None:
    try:
        return unsign(requests.line(signed), seat)
    except Problem:
        return None


def _answer(outcome: Outcome) -> Answer:
    held = outcome.draft is not None
    if outcome.problem:
        return refusal(outcome.code, outcome.problem, held)
    said = [*outcome.understood, *outcome.chores.notes]
    if outcome.anonymous:
        said.append(_("The post is hidden. Nobody learns who asked."))
    if held and (outcome.anonymous or outcome.chores.withheld):
        said.append(_("That move does not take all that you sent, so the rest is held, unposted."))
    return Answer(HTTPStatus.OK, schemas.Played(understood=said, held=held).model_dump_json())
