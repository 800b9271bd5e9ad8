"""R5, R6 and T7: what the host decides, and what any player may propose."""

from games.rules import ahead, casting, presence
from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, require
from games.rules.state import Kind, Status
from games.rules.table import Table


def change_premise(table: Table, move: c.ChangePremise) -> None:
    table.require_host(move.seat)
    table.record(e.PremiseChanged(move.seat, move.part))


def propose_setting(table: Table, move: c.ProposeSetting) -> None:
    """Posts another setting as table talk, which the host can adopt."""
    table.require_casting()
    table.record(e.SettingProposed(move.seat, table.post(move.seat, Kind.TALK)))


def choose_starter(table: Table, move: c.ChooseStarter) -> None:
    table.require_host(move.seat)
    table.require_casting()
    presence.require_player(table, move.starter)
    table.record(e.StarterChosen(move.seat, move.starter))


def remove(table: Table, move: c.Remove) -> None:
    """Empties a seat before the film begins, or takes back the offer of one in mid-film."""
    table.require_host(move.seat)
    presence.require_player(table, move.target)
    require(move.target != move.seat, Reason.YOURSELF)
    is_casting = table.state.status is Status.CASTING
    require(is_casting or table.state.seat(move.target).offered, Reason.HAS_JOINED, move.target)
    ahead.drop_all(table, move.target)
    table.record(e.Removed(move.target))
    presence.drop_rewrites(table, move.target)
    # In one step, or the film could begin between a mistyped invitation and its correction.
    if move.refill:
        table.record(e.SeatHandedOver(move.target, offered=not is_casting))
        if is_casting:
            casting.deal(table, move.target)


def hand_over_hosting(table: Table, move: c.HandOverHosting) -> None:
    table.require_host(move.seat)
    presence.require_player(table, move.heir)
    require(move.heir != move.seat, Reason.YOURSELF)
    heir = table.state.seat(move.heir)
    require(not heir.offered, Reason.NOT_JOINED, move.heir)
    require(not heir.away, Reason.IS_AWAY, move.heir)
    table.record(e.HostChanged(move.heir))


def cancel(table: Table, move: c.Cancel) -> None:
    table.require_host(move.seat)
    require(table.state.status is Status.CASTING, Reason.TOO_LATE_TO_CANCEL)
    table.record(e.Cancelled(move.seat))
