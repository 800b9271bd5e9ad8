"""What a move would do to the board: whom it dooms, who escapes, whether the zombies advance."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.audience.film import Film
from games.lexicon.text import one_stop
from games.rules import commands as c
from games.rules import events as e
from games.rules.decide import attempt, decide
from games.rules.legal import ANY_DICE
from games.rules.refusals import Refusal
from games.rules.state import Fate, Orders, Stance, State
from games.rules.table import Table

# Moves after which the turn may pass on, and with it the zombies advance.
MAY_END_THE_TURN = (
    *(c.PassTurn, c.Tell, c.Done, c.Close, c.Narrate, c.AddNothing),
    *(c.GoAway, c.Quit, c.Resume),
)


def consequences(film: Film, state: State, move: c.Move) -> list[str]:
    """Warnings and promises for the player who is offered this move; mostly there are none."""
    match move:
        case c.Sacrifice():
            return _of_a_sacrifice(film, state, move)
        case c.DeclineRescue():
            return [_of_no_rescue(film, state, move)]
        case c.Challenge(seat, target):
            return _of_a_roll(film, state, seat, target)
        case c.Accept(seat) if state.conflict:
            return _of_a_roll(film, state, seat, state.conflict.challenger)
        case c.ChooseSide(seat, Stance.ALLY):
            return _for_my_pawn(state, seat)
        case c.BackDown() if state.house_rules.backing_down_loses:
            return _of_the_brink(film, state, move)
    return _of_the_advance(film, state, move) if isinstance(move, MAY_END_THE_TURN) else []


def _of_a_sacrifice(film: Film, state: State, move: c.Sacrifice) -> list[str]:
    saved = state.brink.get(move.target) is Fate.DEAD
    safe = [_("{who} then lives, for now.").format(who=film.names[move.target])] if saved else []
    return safe + _of_the_coming_advance(film, state, move) + _of_the_brink(film, state, move)


def _of_the_coming_advance(film: Film, state: State, move: c.Sacrifice) -> list[str]:
    """Whom a sacrifice in the round's last turn leaves where the zombies step next."""
    if not (state.advance_due or state.clockwise(state.marker)[-1] == state.active):
        return []
    who, next_space = film.names[move.target], state.zombies + 1
    left = state.seat(move.seat).space - move.steps
    lines = []
    if state.seat(move.target).space + move.steps == next_space:
        line = _("But the zombies are about to advance, and would reach {who} again.")
        lines.append(line.format(who=who))
        if left - 1 > next_space:
            label = _("Save {who} with {steps} steps").format(who=who, steps=move.steps + 1)
            lines.append(_("“{label}” would prevent that.").format(label=label))
    if left == next_space:
        lines.append(_("The zombies’ coming advance would then reach you."))
    return lines


def _of_the_brink(film: Film, state: State, move: c.Move) -> list[str]:
    """Who would be on the brink at once, that is not there yet."""
    table = Table(state, ANY_DICE)
    attempt(table, move)
    lines = []
    for seat, fate in table.state.brink.items():
        if seat in state.brink:
            continue
        if seat == move.seat and fate is Fate.DEAD:
            lines.append(_("The zombies then reach you, and you die unless someone saves you."))
        elif fate is Fate.ESCAPED:
            lines.append(_("{who} then escapes.").format(who=film.names[seat]))
    return lines


def _of_no_rescue(film: Film, state: State, move: c.DeclineRescue) -> str:
    if any(doomed == move.doomed and helper != move.seat for helper, doomed in state.rescues):
        line = _("{who} dies unless someone else helps.")
    else:
        line = _("You are the last who can help, so {who} dies.")
    return line.format(who=film.names[move.doomed])


def _of_a_roll(film: Film, state: State, seat: int, rival: int | None) -> list[str]:
    lines = _for_my_pawn(state, seat)
    next_in_line = _standing_on(state, state.zombies + 1)
    if rival and rival in next_in_line:
        lines.append(_("If you win, the zombies reach {who}.").format(who=film.names[rival]))
    if next_in_line:
        me = [pgettext("object", "you")] if seat in next_in_line else []
        who = get_text_list(me + [film.names[s] for s in sorted(next_in_line - {seat})], _("and"))
        lines.append(_("On a tie, the zombies reach {who}.").format(who=who))
    return [one_stop(line) for line in lines]


def of_the_conflict(film: Film, state: State, reader: int) -> str:
    """Whom the open conflict may doom or let escape, for a reader who has yet to take a side."""
    if not (conflict := state.conflict):
        return ""
    # Allies are secret until the challenge is accepted.
    seats = conflict.rollers if conflict.accepted else (conflict.challenger, conflict.challenged)
    risks = {
        state.zombies + 1: _("If {who} loses or ties, the zombies reach {who}."),
        state.board.escape - 1: _("If {who} wins, {who} escapes."),
    }
    lines = [
        one_stop(line.format(who=film.names[seat]))
        for space, line in risks.items()
        for seat in sorted(_standing_on(state, space).intersection(seats))
    ]
    if reader in _standing_on(state, state.zombies + 1):
        lines.append(_("On a tie, the zombies reach you, whatever you choose."))
    return " ".join(lines)


def _for_my_pawn(state: State, seat: int) -> list[str]:
    lines = []
    if seat in _standing_on(state, state.zombies + 1):
        lines.append(_("If you lose, the zombies reach you."))
    if seat in _standing_on(state, state.board.escape - 1):
        lines.append(_("If you win, you escape."))
    return lines


def _of_the_advance(film: Film, state: State, move: c.Move) -> list[str]:
    if isinstance(move, c.Close) and state.scene:
        # The scene ends only once the others have posted, but it is this move that ends it.
        state = replace(state, scene=replace(state.scene, to_play=frozenset()))
    advance = next((x for x in _foreseen(state, move) if isinstance(x, e.ZombiesAdvanced)), None)
    if advance is None:
        return []
    reached = _standing_on(state, advance.space)
    if not reached:
        return [_("The zombies then advance to {space}.").format(space=advance.space)]
    lines = []
    if move.seat in reached:
        lines.append(_("The zombies then reach you, and you die unless someone saves you."))
    if others := reached - {move.seat}:
        line = _("The zombies then advance and reach {who}.")
        lines.append(one_stop(line.format(who=film.names.listed(others))))
    return lines


def _foreseen(state: State, move: c.Move) -> Iterable[e.Event]:
    """What would follow from the move, as far as its player may know: no orders, and no dice."""
    seats = tuple(replace(seat, orders=Orders()) for seat in state.seats)
    events = decide(replace(state, seats=seats, ahead=()), move, ANY_DICE)
    for event in () if isinstance(events, Refusal) else events:
        if isinstance(event, e.Rolled):
            return
        yield event


def _standing_on(state: State, space: int) -> set[int]:
    return {seat for seat in state.on_board if state.seat(seat).space == space}
