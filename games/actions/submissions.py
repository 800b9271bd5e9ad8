"""Web forms count once, however often a double click or the back button sends them."""

import hashlib
import json
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.actions import invitations, lobby, play
from games.actions.record import locked
from games.actions.submit import Outcome
from games.door.problem import Problem
from games.language.held import prose_of
from games.models import Game, Seat, Submission
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player


def new_token() -> str:
    return secrets.token_urlsafe(18)


def send(
    message: play.Message, token: str, draft: int | None = None, typed: bool = True
) -> Outcome | None:
    """Play a form's message, in place of the held one it came from. None if it was sent before."""
    fingerprint = _fingerprint(token, repr(message.button) + message.text)
    with play.taking(message, lambda: _claim(fingerprint)) as outcome:
        if outcome is None:
            return None
        if outcome.problem:
            # Nothing happened, so a second click should be told why, not that it is done.
            Submission.objects.filter(pk=fingerprint).delete()
        if (
            outcome.problem
            and outcome.draft
            and not draft
            and not (typed and prose_of(outcome.draft.text))
        ):
            # A refused button is no message to keep.
            outcome.draft.delete()
        if draft and (outcome.draft or not outcome.problem):
            message.seat.drafts.filter(pk=draft).delete()
        return outcome


@transaction.atomic
def create_film(plan: lobby.Plan, token: str) -> Game | None:
    """Creates a film within its host's limits, which the operator's `newgame` does not have."""
    if not _claim(_fingerprint(token, repr(plan))):
        return None
    game = lobby.create_film(plan)
    host = Player.objects.at(plan.addresses[0])
    if not limits.FILMS.allows(host.pk):
        raise Problem(_("You can start {most} films a day.").format(most=limits.FILMS.most))
    for address in plan.addresses[1:]:
        invitations.count(host, Player.objects.at(address), address)
    return game


def invite(by: Seat, address: str, seat: int | None, language: str, token: str) -> None:
    with locked(by.game_id) as game:
        if _claim(_fingerprint(token, address)):
            # Seats are renumbered when the film begins.
            lobby.invite(game, Seat.objects.get(pk=by.pk), address, seat, language)


def _fingerprint(token: str, content: str) -> str:
    """Returns a form's digest. It names no player, since an X-card is anonymous."""
    return hashlib.sha256(json.dumps([token, content]).encode()).hexdigest()


def _claim(fingerprint: str) -> bool:
    return Submission.objects.get_or_create(pk=fingerprint)[1]
