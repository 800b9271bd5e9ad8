"""T8: moves that are given before they are owed. Playing one is no sign of life."""

from dataclasses import replace

from games.rules import commands as c
from games.rules import conflict, narration, turns
from games.rules import events as e
from games.rules.refusals import Reason, Refused, require
from games.rules.state import Ahead, By, Owed, Stance, State, Status, Wait
from games.rules.table import Table
from games.rules.waits import owes

# These have words, which are kept outside the state.
WORDED = (Owed.FRAME, Owed.NARRATE)
KINDS = (*WORDED, Owed.ANSWER, Owed.SIDE)


def give(table: Table, move: c.GiveAhead) -> None:
    state, given = table.state, replace(move.ahead, seat=move.seat)
    require(given.kind in KINDS, Reason.NOT_OWED)
    require(state.status is not Status.FINISHED, Reason.FINISHED)
    require(state.on_board, Reason.BOARD_EMPTY)
    if given.kind is Owed.FRAME:
        given = _framing(table, given)
    elif given.kind is Owed.NARRATE:
        given = _narration(table, given)
    else:
        given = _for_the_scene(table, given)
    table.record(e.GivenAhead(move.seat, given))


def withdraw(table: Table, move: c.WithdrawAhead) -> None:
    require(table.state.given_ahead(move.seat, move.kind), Reason.NOTHING_AHEAD)
    table.record(e.AheadLapsed(move.seat, move.kind, e.Lapse.WITHDRAWN))


def drop_all(table: Table, seat: int) -> None:
    """Lets all that a seat's player gave lapse, as they leave it."""
    for given in table.state.ahead:
        if given.seat == seat:
            table.record(e.AheadLapsed(seat, given.kind, e.Lapse.OVER))


def allow_play(table: Table, command: c.PlayAhead) -> None:
    table.plays_ahead, table.quiet = True, command.quiet


def lapse_one(table: Table) -> bool:
    """Lets a move lapse that can no longer be played, and says whether there was one."""
    for given in table.state.ahead if table.plays_ahead else ():
        if why := _why_not(table.state, given):
            table.record(e.AheadLapsed(given.seat, given.kind, why))
            return True
    return False


def answering(state: State, wait: Wait) -> Ahead | None:
    """Returns the move that was given for this wait. It goes before orders and defaults."""
    given, clash = state.given_ahead(wait.seat, wait.kind), state.conflict
    if given is None:
        return None
    if wait.kind is Owed.FRAME:
        return given if state.turn >= given.about else None
    if not (state.scene and clash) or _why_not(state, given):
        return None
    if wait.kind is Owed.ANSWER:
        return given if given.target in (None, clash.challenger) else None
    if wait.kind is Owed.SIDE:
        return given if given.target in (None, clash.challenger, clash.challenged) else None
    return given


def play(table: Table, given: Ahead) -> None:
    seat = given.seat
    if given.kind in WORDED:
        table.record(e.PlayedAhead(seat, given.kind))
    match given.kind:
        case Owed.FRAME:
            turns.frame(table, c.Frame(seat, given.present, given.peril), By.AHEAD)
        case Owed.NARRATE:
            narration.narrate(table, c.Narrate(seat), By.AHEAD)
        case Owed.ANSWER if given.accepts:
            conflict.accept(table, c.Accept(seat), By.AHEAD)
        case Owed.ANSWER:
            conflict.back_down(table, c.BackDown(seat), By.AHEAD)
        case _:
            stance = given.stance if can_ally(table.state, seat) else _from_afar(given.stance)
            conflict.choose_side(table, c.ChooseSide(seat, stance, given.target), By.AHEAD)


def can_ally(state: State, seat: int) -> bool:
    return seat not in state.on_board or bool(state.scene and seat in state.scene.present)


def _from_afar(stance: Stance) -> Stance:
    return Stance.SUPPORT if stance is Stance.ALLY else stance


def _framing(table: Table, given: Ahead) -> Ahead:
    state = table.state
    require(state.seat(given.seat).cast, Reason.CAST_FIRST)
    for seat in sorted((given.present or frozenset()) | given.peril):
        table.require_character(seat)
        require(given.present is None or seat in given.present, Reason.PERIL_NOT_PRESENT, seat)
    # During a pause their turn may have come already.
    is_due = state.turn and state.active == given.seat and not (state.scene or state.refusals)
    return replace(given, about=state.turn + (not is_due), exits=_exits(state))


def _narration(table: Table, given: Ahead) -> Ahead:
    table.require_begun()
    if (clash := table.state.conflict) is None:
        raise Refused(Reason.NO_CONFLICT)
    return replace(given, about=clash.number, target=_rival_of(table.state, given.seat))


def _for_the_scene(table: Table, given: Ahead) -> Ahead:
    table.require_begun()
    if (scene := table.state.scene) is None:
        raise Refused(Reason.NO_SCENE, table.state.active)
    require(not (scene.conflict and scene.conflict.decided), Reason.CONFLICT_DECIDED)
    if given.kind is Owed.SIDE and given.stance is Stance.PASS:
        given = replace(given, target=None)
    elif given.kind is Owed.SIDE or given.target is not None:
        table.require_seat(given.target or 0)
        require(given.target != given.seat, Reason.YOURSELF)
    return replace(given, about=scene.framing)


def _why_not(state: State, given: Ahead) -> e.Lapse | None:
    if state.seat(given.seat).quit or state.status is Status.FINISHED or not state.on_board:
        return e.Lapse.OVER
    if given.kind is Owed.FRAME:
        is_due = state.turn >= given.about and owes(state, given.seat, Owed.FRAME)
        has_changed = given.exits != _exits(state) or state.refusals
        return e.Lapse.CAST_CHANGED if is_due and has_changed else None
    if given.kind is Owed.NARRATE:
        return _why_not_narrated(state, given)
    return None if state.scene and state.scene.framing == given.about else e.Lapse.OVER


def _why_not_narrated(state: State, given: Ahead) -> e.Lapse | None:
    scene, clash = state.scene, state.conflict
    if not (scene and clash) or clash.number != given.about:
        return e.Lapse.OVER
    if given.target and given.target != _rival_of(state, given.seat):
        return e.Lapse.SIDE_CHANGED
    if not clash.decided:
        return None
    if clash.tied or given.seat not in scene.narrators:
        return e.Lapse.NOT_THEIRS
    if len(scene.narrators) > 1:
        return e.Lapse.SHARED
    return None if given.seat in scene.to_narrate else e.Lapse.OVER


def _rival_of(state: State, seat: int) -> int | None:
    """Returns the rival on whose side the seat rolls in the open conflict, if it does."""
    clash = state.conflict
    side = clash.rollers.get(seat) if clash else None
    return clash.principal(side) if clash and side else None


def _exits(state: State) -> int:
    return len(state.seats) - len(state.on_board)
