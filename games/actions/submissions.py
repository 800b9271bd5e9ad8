"""Web forms count once, however often a double click or the back button sends them."""

import hashlib
import json
import secrets
from collections.abc import Callable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.actions import lobby, play
from games.actions.submit import Outcome
from games.door.intents import Intent, Invite, Play
from games.door.moment import Moment
from games.door.problem import Problem
from games.language.held import prose_of
from games.models import Game, Seat, Submission
from games.rules import commands as c

# Once the film has changed, these make sense again from the same page: a pause after a resume.
SWITCHES = (c.Pause, c.Resume, c.GoAway, c.Extend, c.GiveOrders, c.ChangePace, c.ChooseSide)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def send(
    message: play.Message, token: str, draft: int | None = None, typed: bool = True
) -> Outcome | None:
    """Play a form's message, in place of the held one it came from. None if it was sent before."""
    claimed: list[str] = []

    def claim_or_raise() -> bool:
        # Looking first, or a savepoint to fall back to, would cost every move for a rare repeat.
        claimed.append(_fingerprint(token, _content(message, token)))
        Submission.objects.create(pk=claimed[0], practice=_practice_of(message))
        return True

    try:
        return _send(message, token, draft, typed, claim_or_raise)
    except IntegrityError:
        if not Submission.objects.filter(pk__in=claimed).exists():
            raise
        return None


def _send(
    message: play.Message, token: str, draft: int | None, typed: bool, take: Callable[[], bool]
) -> Outcome:
    with play.taking(message, take) as outcome:
        assert outcome
        if outcome.problem:
            # Nothing happened, so a second click should be told why, not that it is done.
            Submission.objects.filter(pk=_fingerprint(token, _content(message, token))).delete()
        elif _is_switch(message):
            # A second click finds the film as the first one left it.
            _claim(_fingerprint(token, _content(message, token)), _practice_of(message))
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
    return lobby.create_film(plan, limited=True)


def arrange(seat: Seat, intent: Intent, token: str) -> Outcome | None:
    """Submits an intent that has no words for the composer and never goes stale."""
    return send(play.Message(seat, "", Moment(), button=play.Button(intent)), token)


def invite(
    by: Seat, address: str, seat: int | None, language: str, token: str, confirmed: bool = False
) -> str:
    """Returns what came of an invitation, or raises why there is none."""
    outcome = arrange(by, Invite(address, seat, language, confirmed=confirmed), token)
    if outcome and outcome.problem:
        raise Problem(outcome.problem, code=outcome.code)
    return " ".join(outcome.understood) if outcome else _("That was sent already.")


def claim(token: str, content: str) -> bool:
    """Marks a form as taken with this content. Returns False if it was already."""
    return _claim(_fingerprint(token, content))


def has_sent(token: str, text: str) -> bool:
    return Submission.objects.filter(pk=_fingerprint(token, text)).exists()


def _content(message: play.Message, token: str) -> str:
    """Returns what a form may send only once: its words, by whichever button; or else its move."""
    if message.text and token:
        return message.text
    content = repr(message.button) + message.text
    if _is_switch(message):
        film = Game.objects.filter(pk=message.seat.game_id)
        content += str(film.values_list("last_event", flat=True).get())
    return content


def _is_switch(message: play.Message) -> bool:
    intent = message.button and message.button.intent
    return isinstance(intent, Play) and isinstance(intent.move, SWITCHES) and not message.text


def _fingerprint(token: str, content: str) -> str:
    """Returns a form's digest. It names no player, since an X-card is anonymous."""
    return hashlib.sha256(json.dumps([token, content]).encode()).hexdigest()


def _claim(fingerprint: str, practice: Game | None = None) -> bool:
    return Submission.objects.get_or_create(pk=fingerprint, defaults={"practice": practice})[1]


def _practice_of(message: play.Message) -> Game | None:
    return message.seat.game if message.seat.game.practice else None
