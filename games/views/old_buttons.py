"""A form may also name its button by a command line, in the field `do` or `for`."""

from games.audience.film import Film
from games.audience.seat import SeatView
from games.door.options import id_of
from games.language.parse import commands_in
from games.lexicon.text import fold
from games.lexicon.verbs import Verb
from games.models import Seat

# With nothing after them, these verbs are their option's id.
PLAIN = {
    *(Verb.CHARACTER, Verb.FRAME, Verb.STORY, Verb.OOC, Verb.NARRATE, Verb.ACCEPT),
    *(Verb.BACKDOWN, Verb.CONSENT, Verb.ENTER, Verb.CLOSE, Verb.PAUSE, Verb.AWAY),
    *(Verb.PACE, Verb.AVOID, Verb.OFFSCREEN),
}
NUMBERED = {Verb.NARRATE: "gap", Verb.REWRITE: "rewrite", Verb.OVERRULE: "overrule"}


def option_for(command_line: str, seat: Seat) -> str:
    """Returns the option that a command line stands for, or nothing if it must be read as text."""
    for command in commands_in(command_line)[:1]:
        if command.verb in PLAIN and not command.argument:
            return str(command.verb)
        if command.verb in NUMBERED and command.argument.isdecimal():
            return f"{NUMBERED[command.verb]}:{command.argument}"
        for offer in SeatView(seat.game, Film(seat.game), seat).offers:
            for option in offer.options:
                offered = commands_in(option.command)[0]
                same = (offered.verb, fold(offered.argument)) == (
                    command.verb,
                    fold(command.argument),
                )
                # A bare "/quit" asks once more, which the option does not.
                if same and offer.verb is not Verb.QUIT:
                    return id_of(option.move)
    return ""
