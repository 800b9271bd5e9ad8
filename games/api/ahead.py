"""The moves that a seat can give ahead, and those that it has given."""

from django.utils.translation import gettext as _

from games.api import schemas
from games.audience.ahead import AheadView
from games.audience.film import Film
from games.door import options
from games.door.ahead import describe, withdrawn
from games.lexicon.verbs import Verb
from games.models import Seat
from games.rules import commands as c
from games.rules.ahead import KINDS
from games.rules.state import Owed, State


def given(view: AheadView, film: Film, state: State, seat: Seat) -> list[schemas.Ahead]:
    words = {row.kind: row for row in seat.words_ahead.all()}
    return [
        schemas.Ahead(
            kind=each.kind,
            effect=describe(each, state, film.names),
            title=words[each.kind].title if each.kind in words else "",
            text=words[each.kind].text if each.kind in words else "",
        )
        for each in map(view.given, KINDS)
        if each
    ]


def on_offer(view: AheadView, film: Film, state: State, seat: int) -> list[schemas.Option]:
    """Those without text have the verb `order`, so that no program takes one for an answer."""
    worded = [(_("Write your next framing ahead"), Verb.NEXT)] * view.can_frame
    worded += [(_("Write your narration ahead"), Verb.IFWIN)] * view.can_narrate
    sides = [(_("In this scene: {side}").format(side=label), id) for label, id in view.sides]
    found = []
    for label, option in (*worded, *view.answers, *sides):
        name, *numbers = option.split(":")
        effect = describe(options.AHEAD[name](seat, *map(int, numbers)), state, film.names)
        verb = option if isinstance(option, Verb) else Verb.ORDER
        text = verb is not Verb.ORDER
        found.append(schemas.Option.aside(option, verb, label, effect, text))
    for kind in filter(view.given, KINDS):
        option, label = options.id_of(c.WithdrawAhead(seat, kind)), _take_back(kind)
        found.append(schemas.Option.aside(option, Verb.ORDER, label, withdrawn(kind)))
    return found


def _take_back(kind: Owed) -> str:
    return {
        Owed.FRAME: _("Take back my framing"),
        Owed.NARRATE: _("Take back my narration"),
        Owed.ANSWER: _("Take back my answer"),
        Owed.SIDE: _("Take back my side"),
    }[kind]
