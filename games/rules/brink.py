"""R23–R28: sacrifice, rescue, and what follows when pawns have left the board."""

from games.rules import commands as c
from games.rules import events as e
from games.rules import turns
from games.rules.refusals import Reason, require
from games.rules.state import By, Fate, Kind, Owed, State, Wait
from games.rules.table import Table
from games.rules.waits import waits


def sacrifice(table: Table, move: c.Sacrifice) -> None:
    table.require_playing()
    table.require_character(move.seat)
    require(move.target != move.seat, Reason.YOURSELF)
    table.require_character(move.target)
    state = table.state
    giver, taker = state.seat(move.seat).space, state.seat(move.target).space
    spare, room = giver - state.zombies, state.board.escape - taker
    require(1 <= move.steps <= spare, Reason.CANNOT_GIVE, number=spare)
    require(move.steps <= room, Reason.CANNOT_TAKE, move.target, room)
    back = e.Step(move.seat, giver, giver - move.steps)
    table.record(e.Sacrificed(move.seat, back, e.Step(move.target, taker, taker + move.steps)))
    if move.narrated:
        table.post(move.seat, Kind.SACRIFICE)


def newly_doomed(state: State) -> list[int]:
    return [s for s, fate in state.brink.items() if fate is Fate.DEAD and s not in state.doomed]


def call_for_rescue(table: Table, doomed: int) -> None:
    helpers = frozenset(filter(table.state.can_give, table.state.numbers))
    table.record(e.Doomed(doomed, helpers))


def decline_rescue(table: Table, move: c.DeclineRescue, by: By = By.PLAYER) -> None:
    table.require_no_rewrite()
    require(Wait(move.seat, Owed.RESCUE, move.doomed) in waits(table.state), Reason.NOT_OWED)
    table.record(e.RescueDeclined(move.seat, by, move.doomed))
    if move.narrated:
        table.post(move.seat, Kind.STORY)


def after_the_exits(table: Table) -> None:
    state = table.state
    if state.scene:
        lapsed = bool(state.conflict and not state.conflict.decided)
        table.record(e.SceneClosed(conflict_lapsed=lapsed))
    table.record(e.BrinkEmptied(finale=None if state.on_board else _last_alive(state)))
    if state.scene and state.on_board:
        turns.next_turn(table)


def _last_alive(state: State) -> int:
    group = [seat for seat in state.clockwise(state.active) if seat in state.exited]
    return next((seat for seat in group if state.seat(seat).fate is Fate.ESCAPED), group[0])
