"""Reads a change of side in a reply to a mail that no longer asked for one."""

from games.door.proposal import Proposal
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sides import sealed
from games.language.plain.understand import understand
from games.language.situations import (
    as_if_asked_for_a_side,
    can_side,
    is_about_sides,
    shows_secret_side,
)
from games.rules.state import Stance

SIDES = (Meaning.ALLY, Meaning.SUPPORT)


def with_change_of_side(message: Proposal, sense: Sense, text: str) -> Sense:
    """Returns the change that the talk makes; or else the sense, with telling talk sealed."""
    no_move = sense.meaning in (Meaning.TALK, Meaning.UNSURE, Meaning.WRITE)
    if not (no_move and can_side(message)) or is_about_sides(message) or sense.limit:
        return sense
    if sense.meaning is not Meaning.WRITE or sense.talk:
        as_a_side = understand(text, as_if_asked_for_a_side(message))
        if _differs(message, as_a_side):
            return as_a_side
    held = sense.meaning is Meaning.UNSURE
    return sealed(sense) if not held and shows_secret_side(message, sense.talk) else sense


def _differs(message: Proposal, sense: Sense) -> bool:
    """Whether it is for somebody else than the side that stands. To cheer one's own is talk."""
    conflict = message.state.conflict
    if not (conflict and (choice := conflict.choice(message.me))):
        return False
    if sense.meaning is Meaning.PASS:
        return choice.stance is not Stance.PASS
    takes_a_side = sense.meaning in SIDES or sense.doubt is Doubt.ALLY_OR_SUPPORT
    other_way = sense.meaning is Meaning.ALLY and choice.stance is not Stance.ALLY
    side = conflict.rollers.get(sense.who or 0)
    return bool(takes_a_side and side and (side is not choice.side or other_way))
