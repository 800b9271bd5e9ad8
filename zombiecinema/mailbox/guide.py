"""Leads a newcomer through the trial film, one reply at a time, to its first roll."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.seat import SeatView
from games.audience.thread import Entry, events_of, thread
from games.lexicon.text import join
from games.models import Game
from games.rules import commands as c
from games.rules.state import Owed, Stance

STEPS = 5


@dataclass(frozen=True)
class Step:
    # Zero for a step aside.
    number: int
    hint: str
    # A reply that takes this step.
    example: str = ""
    roll: Entry | None = None


def step_for(game: Game, address: str) -> Step | None:
    """Returns what this player of the trial should do next; None if they are not in it."""
    seat = game.seats.current().filter(player__email=address).first()
    if seat is None:
        return None
    film = Film(game)
    if game.state.rolls:
        roll = thread(film, events_of(game).filter(kind="rolled").reverse()[:1])[0]
        hint = _(
            "That is the heart of the game. Play on to the credits, or start a film of your own."
        )
        return Step(STEPS, hint, roll=roll)
    view = SeatView(game, film, seat)
    # Not before their mail asks for it: a reply belongs to the mail that it answers.
    for kind in seat.waits.filter(letter__isnull=False).values_list("kind", flat=True):
        if step := _step(Owed(kind), view):
            return step
    return Step(0, _("Answer what the mail asks, or choose someone who owes a move."))


def _step(asked: Owed, view: SeatView) -> Step | None:
    for option in (option for offer in view.offers for option in offer.options):
        match asked, option.move:
            case Owed.CAST, c.Cast(seat):
                hint = _("Everyone invents an ordinary person. Write a name and a sentence or two.")
                return Step(1, hint, f"{option.command} {_character(seat)}")
            case Owed.FRAME, c.Frame():
                hint = _("Whoever has the turn opens a scene. Say where we are, and what we see.")
                text = _("The lights flicker. Someone is scratching at the kitchen door.")
                return Step(2, hint, _reply(option.command, text))
            case Owed.PLAY | Owed.CLOSE, c.Challenge():
                hint = _("Dice roll when characters want different things. Challenge someone.")
                text = _("There is one set of car keys, and I am taking it.")
                return Step(3, hint, _reply(option.command, text))
            case Owed.SIDE, c.ChooseSide(stance=Stance.ALLY | Stance.SUPPORT):
                hint = _("The others may add their die to one side. Choose one, or stay out.")
                return Step(4, hint, option.command)
            case Owed.ANSWER, c.Accept():
                hint = _("Whoever is challenged accepts or backs down. Accept, to see the dice.")
                return Step(4, hint, option.command)
    return None


def _character(seat: int) -> str:
    characters = (
        _("Ruth\nThe night waitress, who has seen worse than this."),
        _("Marco\nA trucker with a load that will not wait."),
        _("Yuki\nA nurse on her way home from a double shift."),
    )
    return characters[(seat - 1) % len(characters)]


def _reply(command: str, text: str) -> str:
    return join(command, text, between="\n")
