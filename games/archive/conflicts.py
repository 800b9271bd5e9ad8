"""A conflict as the book tells it: who stands against whom, and how it ends."""

from collections.abc import Set

from django.utils.translation import gettext as _

from games.audience.captions import outcome
from games.audience.film import Film
from games.lexicon.text import join
from games.rules import events as e
from games.rules.state import Side


def rivals(film: Film, challenge: e.Challenged) -> str:
    names = _names(film, challenge)
    if challenge.zombies is Side.CHALLENGER:
        return _("The zombies against {other}").format(**names)
    return _("{who} against {other}").format(**names)


def ending(
    film: Film, challenge: e.Challenged, event: e.Event, gone: Set[int] = frozenset()
) -> str:
    """Says how the conflict ends, or nothing if this event does not end it.

    `gone` has the seats whose characters had died or escaped by then.
    """
    names = _names(film, challenge)
    match event:
        case e.Rolled(winner=None):
            line = _("{rivals}: a tie. The zombies break in, and nothing is settled.")
            tie = line.format(rivals=rivals(film, challenge))
            return join(tie, _allies(film, event, gone), between=" ")
        case e.Rolled() | e.WonWithoutDice():
            return join(outcome(film, event), _allies(film, event, gone), between=" ")
        case e.BackedDown():
            line = _("{who} backs down, and {rival} has their way.")
            if challenge.zombies:
                line = _("{who} backs down, and the zombies have their way.")
            return line.format(who=names["other"], rival=names["who"])
        case e.SceneClosed(conflict_lapsed=True):
            return _("{rivals}: it is never settled.").format(rivals=rivals(film, challenge))
    return ""


def _names(film: Film, challenge: e.Challenged) -> dict[str, str]:
    return {
        "who": film.rival(challenge.seat, challenge.zombies is Side.CHALLENGER),
        "other": film.rival(challenge.target, challenge.zombies is Side.CHALLENGED),
    }


def _allies(film: Film, roll: e.Event, gone: Set[int]) -> str:
    """Names the characters who took a side, and so shared its luck."""
    if not isinstance(roll, e.Rolled):
        return ""
    lines = []
    for side, seat in zip(Side, (roll.challenger, roll.challenged), strict=True):
        allies = {die.rolled_by for die in roll.dice if die.side is side} - {seat, *gone}
        if allies:
            line = _("On the same side as {who}: {allies}.")
            if roll.zombies is side:
                line = _("On the zombies' side: {allies}.")
            lines.append(
                line.format(who=film.names[seat], allies=film.names.listed(sorted(allies)))
            )
    return " ".join(lines)
