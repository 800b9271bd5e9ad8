"""What a posted form's button means. It names its option, so nothing here is guessed."""

from datetime import datetime

from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions.play import Button
from games.door import options
from games.door.intents import ListSubjects, NameCharacter, Play
from games.door.problem import Code, Problem
from games.language.held import as_table_talk
from games.language.parse import as_message
from games.language.times import read_date, read_pace
from games.lexicon.text import join
from games.models import Draft, Seat
from games.rules import commands as c
from games.views.typed import Typed, line

SUBJECT_OPTIONS = ("avoid", "offscreen")
DATED_OPTIONS = ("pause", "away")


def button(option: str, data: QueryDict, typed: Typed, seat: Seat) -> Button:
    """Returns the option with the fields that it takes, or raises what is wrong with them."""
    if option == "pace":
        return Button(options.new_pace(seat.number, read_pace(line(data, "pace"))))
    if option in SUBJECT_OPTIONS:
        return Button(ListSubjects((line(data, "subject"),), off_screen=option == "offscreen"))
    until = _until(data, seat) if option in DATED_OPTIONS else None
    intent = options.intent_of(option, typed.fields, seat.game.state, seat.number, until)
    if isinstance(intent, Play) and options.needs_text(intent.move) and not intent.text:
        problem = _("That move needs some words; write them in the box first.")
        raise Problem(problem, code=Code.NEEDS_TEXT)
    return Button(intent, option, typed.fields)


def as_talk(held: Draft) -> Button:
    """Returns the button that posts the words that were held for another button as table talk."""
    fields = options.fields_of(held)
    text = as_message(join(fields.title or fields.name, as_table_talk(held.text)))
    return Button(Play(c.Talk(held.seat.number), text), "ooc", options.Fields(text))


def uses_composer(pressed: Button) -> bool:
    """Whether the button takes the composer's words along. Others leave them in the box."""
    if isinstance(pressed.intent, Play):
        return options.takes_text(pressed.intent.move)
    return isinstance(pressed.intent, NameCharacter)


def _until(data: QueryDict, seat: Seat) -> datetime | None:
    assert seat.player
    typed = line(data, "until")
    return read_date(typed, timezone.now(), seat.player.zone)[0] if typed else None
