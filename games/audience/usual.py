"""Which ways of making a move a letter offers. The others are in its help, and on the page."""

from games.rules import commands as c
from games.rules.state import State


def is_usual(state: State, move: c.Move) -> bool:
    """False for a sacrifice beyond what a rescue needs, and for a side taken behind an ally."""
    match move:
        case c.Sacrifice(target=seat, steps=steps):
            return steps == 1 and (seat in state.doomed or not state.doomed)
        case c.ChooseSide(target=int(seat)) if state.conflict:
            return seat in (state.conflict.challenger, state.conflict.challenged)
    return True
