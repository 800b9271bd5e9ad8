"""A rescue that the zombies have undone, which would otherwise look as if it had failed."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.thread import Entry
from games.lexicon.text import join, one_stop
from games.rules import events as e
from games.rules.state import State


def doomed_anew(film: Film, state: State, news: Iterable[Entry]) -> dict[int, str]:
    """The doomed whom the news shows saved and then reached again, each with how it came about."""
    saved: set[int] = set()
    causes: dict[int, e.Event] = {}
    zombies = state.zombies
    # Backwards, since only where the zombies stand now is known.
    for entry in reversed(list(news)):
        match event := entry.event:
            case e.ZombiesAdvanced(space):
                causes = dict.fromkeys(state.doomed, event) | causes
                zombies = space - 1
            case e.Rolled(steps=steps) | e.WonWithoutDice(steps=steps):
                causes = {step.seat: event for step in steps if step.space == zombies} | causes
            case e.Sacrificed(giver=giver, taker=taker):
                if giver.space == zombies:
                    causes.setdefault(giver.seat, event)
                if taker.origin == zombies and taker.seat in causes:
                    saved.add(taker.seat)
    return {seat: _told(film.names[seat], causes[seat]) for seat in sorted(saved & state.doomed)}


def _told(who: str, cause: e.Event) -> str:
    match cause:
        case e.ZombiesAdvanced(tie=True):
            then = _("But then a tie let the zombies advance, and they reached {who} again.")
        case e.ZombiesAdvanced():
            then = _(
                "But then the zombies advanced, as they do once a round, and reached {who} again."
            )
        case e.Sacrificed():
            then = _("But then {who} made a sacrifice, and fell back to the zombies.")
        case _:
            then = _("But then {who} lost a conflict, and fell back to the zombies.")
    worked = _("The rescue of {who} worked.")
    return one_stop(join(worked, then, between=" ").format(who=who))
