"""Asking for a sequel, and bringing back a character who survived the film before."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.door import moves
from games.door.intents import AskForSequel, BringBackSurvivor, Intent, Play
from games.door.problem import Code, Problem
from games.door.proposal import Proposal, Writing
from games.lexicon.text import join
from games.models import Game, Post, Seat
from games.rules import commands as c
from games.rules.state import Fate, State, Status


@dataclass(frozen=True)
class Rejoin(Intent):
    """Take a seat after all in a sequel that one has declined."""


@dataclass(frozen=True)
class Survivor:
    name: str
    description: str


def obstacle(game: Game, state: State) -> str:
    """Says why the film can have no sequel, or nothing if it can."""
    if game.practice or game.sample:
        return _("This film has no sequel, but you can start one of your own.")
    if state.cancelled:
        return _("A film that was called off has no sequel, but you can start a new one.")
    if state.status is not Status.FINISHED:
        return _("You can ask for a sequel once this film is finished.")
    return ""


def ask(proposal: Proposal, intent: AskForSequel) -> None:
    if problem := obstacle(proposal.game, proposal.state):
        raise Problem(problem)
    Writing("", intent.title).check()
    proposal.chores.sequel = intent
    proposal.chores.answer = True


def seat_in_prequel(game: Game, player_id: int | None) -> Seat | None:
    """Returns the seat in which a player saw the film before this one to its end."""
    if not (game.prequel_id and player_id):
        return None
    seats = Seat.objects.current().select_related("game", "sheet__seat")
    seat = seats.filter(game=game.prequel_id, player=player_id).first()
    return seat if seat and not seat.has_left else None


def survivor_of(game: Game, player_id: int | None) -> Survivor | None:
    """Returns the player's character in the film before this one, if it escaped."""
    seat = seat_in_prequel(game, player_id)
    if not (seat and seat.character) or seat.game.state.seat(seat.number).fate is not Fate.ESCAPED:
        return None
    sheet = seat.sheet
    # Words by an earlier holder of the seat would be published without their consent.
    if sheet and sheet.status == Post.Status.STANDING and sheet.seat.player_id == player_id:
        return Survivor(seat.character, sheet.text)
    return Survivor(seat.character, _("Has survived the zombies once before."))


def casualty_of(game: Game, player_id: int | None) -> str:
    """Returns the name of the player's character in the film before this one, if it died."""
    seat = seat_in_prequel(game, player_id)
    return seat.character if seat and seat.game.state.seat(seat.number).fate is Fate.DEAD else ""


def stays_dead(name: str) -> str:
    return _("{name} did not survive the last film, so make up someone new.").format(name=name)


def bring_back(proposal: Proposal, intent: BringBackSurvivor) -> None:
    survivor = survivor_of(proposal.game, proposal.player.pk)
    if survivor is None:
        raise Problem(
            _("Only a character who escaped in the film before can return. Make up a new one."),
            code=Code.NO_SUCH_OPTION,
        )
    description = join(survivor.description, intent.text)
    moves.play(proposal, Play(c.Cast(proposal.me), description, survivor.name))
    proposal.chores.answer = True
