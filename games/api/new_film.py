"""Starts a film from a program's plan."""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.utils.translation import gettext as _

from games import box
from games.actions import submissions
from games.actions.lobby import Plan
from games.api import requests, schemas
from games.api.access import Authorized
from games.api.refusals import respond
from games.api.repeats import is_new
from games.api.requests import clean, line
from games.door.names import own_name
from games.door.problem import Problem
from games.language.times import read_pace
from games.rules.state import HouseRules
from zombiecinema.accounts.addresses import clean_address
from zombiecinema.accounts.answers import Answer, Attempt
from zombiecinema.accounts.models import Player


def new_film(
    request: Authorized, body: requests.NewFilm, key: requests.IdempotencyKey = ""
) -> HttpResponse:
    """Creates a film that you host, and mails the invitations. It begins once all have cast."""
    host = request.auth
    attempt = Attempt(host, "films", key, repr(body))
    with transaction.atomic():
        # There is no film to lock yet, so a repeat waits for its host.
        Player.objects.select_for_update(no_key=True).get(pk=host.pk)
        answer = _create(host, body, attempt) if is_new(attempt) else attempt.first_answer()
    assert answer
    return respond(answer)


def _create(host: Player, body: requests.NewFilm, attempt: Attempt) -> Answer:
    game = submissions.create_film(_plan(host, body), submissions.new_token())
    assert game
    created = schemas.Created(slug=game.slug, url=game.url, join_url=game.join_url)
    return attempt.keep(Answer(HTTPStatus.CREATED, created.model_dump_json()))


def _plan(host: Player, body: requests.NewFilm) -> Plan:
    try:
        invited = [clean_address(line(address)) for address in body.addresses]
    except ValidationError as problem:
        raise Problem(problem.messages[0]) from None
    languages = dict(settings.LANGUAGES)
    if body.language and body.language not in languages:
        raise Problem(_("The languages are: {codes}.").format(codes=", ".join(languages)))
    suits = [getattr(body.cards, suit) for suit in box.SUITS] if body.cards else []
    return Plan(
        title=line(body.title),
        # Hosts often list themselves.
        addresses=[host.email, *(each for each in invited if Player.objects.find(each) != host)],
        open_seats=body.open_seats,
        setting=clean(body.setting),
        opening=clean(body.opening),
        pace=read_pace(line(body.pace)),
        starter=body.starter,
        board=body.board,
        house_rules=HouseRules(**dict.fromkeys(body.house_rules, True)),
        captions=_lines(body.captions),
        cards=[_lines(cards) for cards in suits],
        language=body.language or host.language,
        host_name=own_name(line(body.own_name), required=False),
    )


def _lines(texts: list[str]) -> list[str]:
    return [text for text in map(line, texts) if text]
