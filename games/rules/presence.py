"""T4–T7: pausing, being away, quitting, and coming back."""

from games.rules import ahead, casting
from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, require
from games.rules.state import By, State, Status
from games.rules.table import Table


def require_player(table: Table, number: int) -> None:
    table.require_seat(number)
    require(not table.state.seat(number).quit, Reason.HAS_QUIT, number)


def show_up(table: Table, number: int) -> None:
    """Brings a player back from absence and clears their misses, since they moved (T4)."""
    require_player(table, number)
    seat = table.state.seat(number)
    if seat.away or seat.misses or seat.offered:
        table.record(e.CameBack(number, was_away=seat.away))


def extend(table: Table, move: c.Extend) -> None:
    if table.state.status is not Status.CASTING:
        table.require_playing()
    table.record(e.Extended(move.seat))


def change_pace(table: Table, move: c.ChangePace) -> None:
    table.require_host(move.seat)
    table.record(e.PaceChanged(move.seat, move.seconds))


def pause(table: Table, move: c.Pause) -> None:
    """Pauses the film. On a paused film it gives the pause a new date, or none."""
    table.require_begun()
    table.record(e.Paused(e.Why.ASKED, move.seat))


def resume(table: Table, move: c.Resume) -> None:
    table.require_begun()
    if table.state.status is Status.PAUSED:
        _resume(table, move.seat)
    else:
        require(e.CameBack(move.seat, was_away=True) in table.events, Reason.NOT_PAUSED)


def end_pause(table: Table, command: c.EndPause) -> None:
    require(table.state.status is Status.PAUSED, Reason.NOT_PAUSED)
    _resume(table, None)


def go_away(table: Table, move: c.GoAway) -> None:
    table.require_begun()
    table.record(e.WentAway(move.seat, By.PLAYER, move.until_date))


def end_absence(table: Table, command: c.EndAbsence) -> None:
    table.require_begun()
    show_up(table, command.seat)


def quit_film(table: Table, move: c.Quit) -> None:
    require(table.state.status is not Status.FINISHED, Reason.FINISHED)
    ahead.drop_all(table, move.seat)
    table.record(e.Quitted(move.seat))
    drop_rewrites(table, move.seat)


def drop_rewrites(table: Table, seat: int) -> None:
    """Withdraws the posts that an emptied seat had yet to rewrite."""
    # Absence takes no defaults while casting or paused, and nobody is left to write these.
    for struck in table.state.struck:
        if struck.seat == seat and struck.rewrite_owed:
            table.record(e.PostWithdrawn(seat, By.ABSENCE, struck.post))


def is_free(state: State, number: int) -> bool:
    """Whether a newcomer may have the seat: its player quit, or has been away for a round."""
    seat = state.seat(number)
    a_round = seat.away and state.turn - seat.away_since_turn >= len(state.seats)
    return state.status is not Status.FINISHED and (seat.quit or a_round)


def hand_over_seat(table: Table, command: c.HandOverSeat) -> None:
    table.require_seat(command.seat)
    require(is_free(table.state, command.seat), Reason.SEAT_NOT_FREE, command.seat)
    is_casting = table.state.status is Status.CASTING
    offered = command.offered and not is_casting
    ahead.drop_all(table, command.seat)
    table.record(e.SeatHandedOver(command.seat, command.returning, offered))
    if is_casting:
        casting.deal(table, command.seat)


def give_orders(table: Table, move: c.GiveOrders) -> None:
    require(table.state.status is not Status.FINISHED, Reason.FINISHED)
    if move.orders.supports is not None:
        table.require_seat(move.orders.supports)
        require(move.orders.supports != move.seat, Reason.YOURSELF)
    table.record(e.OrdersGiven(move.seat, move.orders))


def _resume(table: Table, seat: int | None) -> None:
    present = (s.number for s in table.state.seats if not s.quit and not s.away_until_date)
    table.record(e.Resumed(seat, frozenset(present)))
