"""Plays an option that a program has chosen, and holds any words that were not posted.

Unlike a web form's, its text is never searched for commands or asides.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import drafts, submit
from games.actions.record import locked
from games.actions.submit import Outcome
from games.door import intents as i
from games.door import options
from games.door.moment import Moment
from games.door.problem import Code, Problem
from games.language.casting import name_and_description
from games.language.length import clipped
from games.language.parse import Part, as_message
from games.language.times import LONGEST_BREAK
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.models import Seat
from games.rules import commands as c
from games.rules.legal import legal_moves


@dataclass(frozen=True)
class Choice:
    seat: Seat
    # None if the program sent something that is no moment of this seat's.
    moment: Moment | None
    option: str
    fields: options.Fields
    until: datetime | None = None

    @property
    def as_held(self) -> str:
        """Its text as a held message, which a player may send again by mail or on the web."""
        return as_message(self.fields.text)


@contextmanager
def taking(choice: Choice, is_new: Callable[[], bool]) -> Iterator[Outcome | None]:
    """Applies or refuses a choice. The block runs in the same transaction, under the film's lock.

    So does `is_new`, which may raise a `Problem`. If it says no, this yields None.
    """
    seat = choice.seat
    meant = _meant(choice)
    html = {} if isinstance(meant, Problem) else submit.render_ahead(seat, meant)
    with locked(seat.game_id) as game:
        try:
            if not is_new():
                meant = []
        except Problem as problem:
            meant = problem
        if isinstance(meant, Problem):
            yield _settled(choice, submit.refuse(seat, meant))
        elif meant and choice.moment:
            yield _settled(choice, submit.submit_locked(game, seat, choice.moment, meant, html))
        else:
            yield None


def hold(seat: Seat, text: str, problem: Problem) -> Outcome:
    """Refuses a request from which nothing but its text can be read."""
    choice = Choice(seat, None, "", options.Fields(text))
    with locked(seat.game_id):
        return _settled(choice, submit.refuse(seat, problem))


def _meant(choice: Choice) -> list[i.Intent] | Problem:
    """Returns the choice's intents, or why it has none."""
    seat, fields, now = choice.seat, choice.fields, timezone.now()
    if too_long := clipped(choice.as_held)[1]:
        return too_long
    if choice.moment is None:
        problem = _("That is no moment of yours in this film. Fetch the film, and send its moment.")
        return Problem(problem, code=Code.STALE)
    if choice.until and not now < choice.until <= now + LONGEST_BREAK:
        return Problem(_("That date must lie ahead, by a year at most."))
    if choice.option == Verb.CHARACTER and not fields.name:
        name = name_and_description(Part(Verb.CHARACTER, text=fields.text))[0]
        fields = replace(fields, name=name)
    try:
        intent = options.intent_of(
            choice.option, fields, seat.game.state, seat.number, choice.until
        )
    except Problem:
        return _no_such_option(seat)
    if choice.option == Verb.CHALLENGE and _lacks_its_target(seat):
        return _no_such_option(seat)
    used = [getattr(intent, name, "") for name in ("name", "title", "text")]
    unused = [each for each in (fields.name, fields.title, fields.text) if each not in ("", *used)]
    return [intent, i.Withhold(as_message(join(*unused)))] if unused else [intent]


def _lacks_its_target(seat: Seat) -> bool:
    """Whether only players can be challenged. The bare verb is the id for the zombies."""
    moves = legal_moves(seat.game.state, seat.number)
    targets = [move.target for move in moves if isinstance(move, c.Challenge)]
    return bool(targets) and None not in targets


def _no_such_option(seat: Seat) -> Problem:
    ids = ", ".join(map(options.id_of, legal_moves(seat.game.state, seat.number)))
    problem = _("There is no such move. Send the id of one of your options, such as: {ids}.")
    return Problem(problem.format(ids=ids), code=Code.NO_SUCH_OPTION)


def _settled(choice: Choice, outcome: Outcome) -> Outcome:
    """Holds a refused choice's words, or lets go of held ones that it has now posted."""
    seat = choice.seat
    if outcome.problem:
        # The page would offer to send an unknown option again.
        option = "" if outcome.code == Code.NO_SUCH_OPTION else choice.option
        draft = drafts.keep(
            seat,
            choice.as_held,
            outcome.code,
            outcome.problem,
            choice.moment,
            option,
            choice.fields,
        )
        return replace(outcome, draft=draft)
    text_is_held = any(choice.as_held in each for each in outcome.chores.withheld)
    if choice.fields.text and not (outcome.anonymous or text_is_held):
        # With an aside in them, they would not be found as the post's own words.
        seat.drafts.filter(text=choice.as_held).delete()
        drafts.forget_those_sent(seat, choice.fields.text, but=outcome.draft)
    return outcome
