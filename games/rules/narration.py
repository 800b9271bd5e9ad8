"""What a player is called on to tell (R17, R26, R28), and the gaps that silence leaves (T2)."""

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, Refused, require
from games.rules.state import By, Kind, Owed, State
from games.rules.table import Table
from games.rules.waits import owed_by

TELLINGS = {
    Owed.NARRATE: Kind.NARRATION,
    Owed.EXIT: Kind.EXIT,
    Owed.FINALE: Kind.FINALE,
    Owed.CREDITS: Kind.CREDITS,
}


def telling_owed(state: State, seat: int) -> Owed | None:
    return next((wait.kind for wait in owed_by(state, seat) if wait.kind in TELLINGS), None)


def narrate(table: Table, move: c.Narrate, by: By = By.PLAYER) -> None:
    table.require_no_rewrite()
    owed = telling_owed(table.state, move.seat)
    if owed is None:
        leaving = move.seat in table.state.brink
        raise Refused(Reason.EXIT_NOT_YET if leaving else Reason.NOTHING_TO_NARRATE)
    table.post(move.seat, TELLINGS[owed])
    _end_wait(table, move.seat, owed, by, written=True)


def add_nothing(table: Table, move: c.AddNothing) -> None:
    table.require_no_rewrite()
    owed, scene = telling_owed(table.state, move.seat), table.state.scene
    if owed is Owed.CREDITS or (owed is Owed.NARRATE and scene and scene.narrated):
        _end_wait(table, move.seat, owed, By.PLAYER, written=False)
    else:
        raise Refused(Reason.NOT_OWED)


def stay_silent(table: Table, seat: int, owed: Owed, by: By) -> None:
    _end_wait(table, seat, owed, by, written=False)
    scene = table.state.scene
    if owed in (Owed.EXIT, Owed.FINALE):
        table.leave_gap(frozenset({seat}), TELLINGS[owed])
    elif owed is Owed.NARRATE and scene and not scene.narrated and not scene.to_narrate:
        table.leave_gap(scene.narrators, Kind.NARRATION)


def fill_gap(table: Table, move: c.FillGap) -> None:
    theirs = any(gap.post == move.post and move.seat in gap.seats for gap in table.state.gaps)
    require(theirs, Reason.NO_SUCH_GAP, number=move.post)
    table.record(e.GapFilled(move.seat, move.post))


def _end_wait(table: Table, seat: int, owed: Owed, by: By, written: bool) -> None:
    match owed:
        case Owed.NARRATE:
            table.record(e.Narrated(seat, by, written))
        case Owed.EXIT:
            table.record(e.Exited(seat, by, table.state.brink[seat]))
        case Owed.FINALE:
            table.record(e.FinaleTold(seat, by))
        case _:
            table.record(e.Credited(seat, by))
