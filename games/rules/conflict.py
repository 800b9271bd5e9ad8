"""R13–R22: challenges, sides and the roll."""

from collections.abc import Iterable

from games.rules import commands as c
from games.rules import events as e
from games.rules import turns
from games.rules.refusals import Reason, Refused, require
from games.rules.state import By, Choice, Conflict, Kind, Side, Stance, State
from games.rules.table import Table


def challenge(table: Table, move: c.Challenge) -> None:
    scene = table.free_play()
    state = table.state
    require(not scene.conflict, Reason.CONFLICT_OPEN)
    zombies_player = None if state.active in state.on_board else state.active
    zombies = None
    if move.target is None:
        require(zombies_player, Reason.ZOMBIES_UNPLAYED)
        zombies = Side.CHALLENGED
    elif move.seat == zombies_player:
        zombies = Side.CHALLENGER
    target = state.active if move.target is None else move.target
    require(target != move.seat, Reason.YOURSELF)
    for side, seat in ((Side.CHALLENGER, move.seat), (Side.CHALLENGED, target)):
        if side is not zombies:
            table.require_character(seat)
            require(seat in scene.present, Reason.NOT_IN_SCENE, seat)
    require((move.seat, target) not in scene.backed_down, Reason.HAS_BACKED_DOWN, target)

    stakes = table.post(move.seat, Kind.CHALLENGE)
    table.record(e.Challenged(move.seat, state.challenges + 1, target, stakes, zombies))
    turns.has_posted(table, move.seat)
    if zombies is Side.CHALLENGED:
        table.record(e.Accepted(target, By.PLAYER, revealed=(), as_zombies=True))


def accept(table: Table, move: c.Accept, by: By = By.PLAYER) -> None:
    conflict = _challenge_to(table, move.seat)
    table.record(e.Accepted(move.seat, by, revealed=conflict.choices))


def back_down(table: Table, move: c.BackDown, by: By = By.PLAYER) -> None:
    conflict = _challenge_to(table, move.seat)
    if table.state.house_rules.backing_down_loses:
        steps = _steps(table.state, [conflict.challenger], [move.seat])
        table.record(e.WonWithoutDice(conflict.challenger, move.seat, steps, by))
    else:
        table.record(e.BackedDown(move.seat, by, conflict.challenger))


def choose_side(table: Table, move: c.ChooseSide, by: By = By.PLAYER) -> None:
    conflict = _open_conflict(table)
    principals = (conflict.challenger, conflict.challenged)
    require(move.seat not in principals, Reason.PRINCIPAL)
    choice = Choice(move.seat, move.stance, by=by)
    if move.stance is not Stance.PASS:
        require(move.target != move.seat, Reason.YOURSELF)
        # Checked first, so that the refusal does not give a sealed ally away.
        require(conflict.accepted or move.target in principals, Reason.SEALED)
        table.require_seat(target := move.target or 0)
        require(target in conflict.rollers, Reason.DOES_NOT_ROLL, target)
        if move.stance is Stance.ALLY and move.seat in table.state.on_board:
            require(move.seat in table.scene().present, Reason.NOT_IN_SCENE, move.seat)
        behind = target if move.stance is Stance.SUPPORT else None
        choice = Choice(move.seat, move.stance, conflict.rollers[target], behind, by)
    table.record(e.SideChosen(choice, sealed=not conflict.accepted))


def roll(table: Table, conflict: Conflict) -> None:
    state = table.state
    number = state.rolls + 1
    rollers = conflict.rollers
    hands = {seat: seat for seat in rollers}
    hands |= {choice.seat: choice.behind for choice in conflict.choices if choice.behind}
    dice = tuple(
        e.Die(seat, hand, rollers[hand], table.dice.die(number, seat))
        for seat, hand in sorted(hands.items())
    )
    best = max(die.value for die in dice)
    highest = [die for die in dice if die.value == best]
    winner = highest[0].side if len({die.side for die in highest}) == 1 else None
    steps: tuple[e.Step, ...] = ()
    narrators = frozenset({state.active})
    if winner:
        winners = {seat for seat, side in rollers.items() if side is winner}
        steps = _steps(state, winners, rollers.keys() - winners)
        narrators = frozenset(die.rolled_by for die in highest)
    principals = (conflict.challenger, conflict.challenged, conflict.zombies)
    table.record(e.Rolled(number, dice, winner, steps, narrators, *principals))
    if not winner:
        table.record(e.ZombiesAdvanced(state.zombies + 1, marker=state.active, tie=True))


def _steps(state: State, winners: Iterable[int], losers: Iterable[int]) -> tuple[e.Step, ...]:
    """Lists the pawns' steps after a conflict. Players without a character have none (R18, R21)."""
    moves = [(seat, 1) for seat in sorted(winners)] + [(seat, -1) for seat in sorted(losers)]
    return tuple(
        e.Step(seat, state.seat(seat).space, state.seat(seat).space + way)
        for seat, way in moves
        if seat in state.on_board
    )


def _open_conflict(table: Table) -> Conflict:
    conflict = table.free_play().conflict
    if conflict is None:
        raise Refused(Reason.NO_CONFLICT)
    return conflict


def _challenge_to(table: Table, seat: int) -> Conflict:
    conflict = _open_conflict(table)
    require(seat == conflict.challenged, Reason.NOT_CHALLENGED, conflict.challenged)
    require(not conflict.accepted, Reason.ALREADY_ACCEPTED)
    return conflict
