"""What the server does in a player's name: standing orders, and the defaults of T1–T5."""

from games.rules import brink, casting, conflict, narration, turns
from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, require
from games.rules.state import By, Owed, Stance, Status, Wait
from games.rules.table import Table
from games.rules.waits import can_be_missed, waits

MISSES_TO_AWAY = 2
FEWEST_PRESENT = 2


def time_out(table: Table, command: c.TimeOut) -> None:
    state, wait = table.state, command.wait
    require(state.status is not Status.PAUSED, Reason.PAUSED)
    require(wait in waits(state), Reason.NOT_OWED)
    if wait.kind is Owed.SIDE and state.conflict:
        require(state.conflict.accepted, Reason.ANSWER_FIRST)
    table.quiet = command.quiet
    take_default(table, wait, By.CLOCK)


def take_default(table: Table, wait: Wait, by: By) -> None:
    missed = by is By.CLOCK and can_be_missed(table.state, wait)
    _default(table, wait, by)
    if missed:
        table.record(e.Missed(wait.seat))
        if table.state.seat(wait.seat).misses >= MISSES_TO_AWAY:
            table.record(e.WentAway(wait.seat, By.CLOCK))
    state = table.state
    if state.status is Status.PLAYING and state.on_board:
        if len(state.present) < FEWEST_PRESENT:
            table.record(e.Paused(e.Why.TOO_FEW))
        elif state.turns_passed_by_default >= len(state.seats):
            table.record(e.Paused(e.Why.IDLE_ROUND))


def follow_order(table: Table, wait: Wait) -> bool:
    """Answer the wait by its player's standing order, if one covers it."""
    seat, orders, clash = wait.seat, table.state.seat(wait.seat).orders, table.state.conflict
    match wait.kind:
        case Owed.ANSWER if orders.accepts:
            conflict.accept(table, c.Accept(seat), By.ORDER)
        case Owed.ANSWER if orders.accepts is False:
            conflict.back_down(table, c.BackDown(seat), By.ORDER)
        case Owed.SIDE if clash and orders.supports in (clash.challenger, clash.challenged):
            conflict.choose_side(
                table, c.ChooseSide(seat, Stance.SUPPORT, orders.supports), By.ORDER
            )
        case Owed.SIDE if orders.passes:
            conflict.choose_side(table, c.ChooseSide(seat, Stance.PASS), By.ORDER)
        case Owed.RESCUE if orders.never_rescues:
            brink.decline_rescue(table, c.DeclineRescue(seat, wait.about), By.ORDER)
        case Owed.CONSENT if orders.consents:
            turns.consent(table, c.Consent(seat), By.ORDER)
        case _:
            return False
    return True


def _default(table: Table, wait: Wait, by: By) -> None:
    seat = wait.seat
    match wait.kind:
        case Owed.CAST:
            casting.begin(table)
        case Owed.FRAME:
            turns.pass_turn(table, c.PassTurn(seat), by)
        case Owed.CONSENT:
            turns.refuse(table, c.Refuse(seat), by)
        case Owed.PLAY:
            turns.done(table, c.Done(seat), by)
        case Owed.CLOSE:
            turns.ask_to_close(table, c.Close(seat), by)
        case Owed.ANSWER if table.state.house_rules.backing_down_loses:
            conflict.accept(table, c.Accept(seat), by)
        case Owed.ANSWER:
            conflict.back_down(table, c.BackDown(seat), by)
        case Owed.SIDE:
            conflict.choose_side(table, c.ChooseSide(seat, Stance.PASS), by)
        case Owed.RESCUE:
            brink.decline_rescue(table, c.DeclineRescue(seat, wait.about), by)
        case Owed.REWRITE:
            table.record(e.PostWithdrawn(seat, by, wait.about))
        case Owed.NARRATE | Owed.EXIT | Owed.FINALE | Owed.CREDITS:
            narration.stay_silent(table, seat, wait.kind, by)
