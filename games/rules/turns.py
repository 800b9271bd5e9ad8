"""R7–R12: turns, framing, consent and free play."""

from games.rules import commands as c
from games.rules import events as e
from games.rules import last_word
from games.rules.refusals import Reason, require
from games.rules.state import By, Kind
from games.rules.table import Table


def next_turn(table: Table) -> None:
    state = table.state
    seat = state.clockwise(state.active)[1]
    table.record(e.TurnBegan(seat, state.turn + 1, advance_due=seat == state.marker))


def advance_zombies(table: Table) -> None:
    state = table.state
    space = state.zombies + 1
    if table.quiet and any(state.seat(seat).space == space for seat in state.on_board):
        table.record(e.Paused(e.Why.SILENCE))
    else:
        table.record(e.ZombiesAdvanced(space, state.marker))


def frame(table: Table, move: c.Frame, by: By = By.PLAYER) -> None:
    _require_turn_to_frame(table, move.seat)
    frameable = table.state.frameable
    present = frameable if move.present is None else move.present
    for seat in sorted(present | move.peril):
        table.require_character(seat)
        require(seat in frameable, Reason.REFUSED_TWICE, seat)
        require(seat in present, Reason.PERIL_NOT_PRESENT, seat)
    last_word.check_citation(table, move.cites)
    post = table.post(move.seat, Kind.FRAME, move.cites)
    table.record(e.SceneFramed(move.seat, post, present, move.peril, by))


def pass_turn(table: Table, move: c.PassTurn, by: By = By.PLAYER) -> None:
    _require_turn_to_frame(table, move.seat)
    table.record(e.TurnPassed(move.seat, by))
    next_turn(table)


def consent(table: Table, move: c.Consent, by: By = By.PLAYER) -> None:
    require(move.seat in table.scene().to_consent, Reason.NOT_OWED)
    table.record(e.Consented(move.seat, by))


def refuse(table: Table, move: c.Refuse, by: By = By.PLAYER) -> None:
    scene = table.scene()
    theirs_to_refuse = move.seat in scene.framed and move.seat != table.state.active
    # A sacrifice told meanwhile must not take away a consent that is still owed.
    in_time = scene.refusable or move.seat in scene.to_consent
    require(theirs_to_refuse and in_time, Reason.CANNOT_REFUSE)
    stakes = (scene.conflict.stakes,) if scene.conflict else ()
    table.record(e.FramingRefused(move.seat, by, (scene.framing, *stakes)))


def tell(table: Table, move: c.Tell) -> None:
    scene = table.free_play()
    last_word.check_citation(table, move.cites)
    if move.overrules:
        last_word.check_overruling(table, move, move.overrules, scene)
    table.post(move.seat, Kind.STORY, move.cites, move.overrules.post if move.overrules else None)
    if not move.more:
        has_posted(table, move.seat)


def has_posted(table: Table, seat: int) -> None:
    if table.state.scene and seat in table.state.scene.to_play:
        table.record(e.Played(seat, By.PLAYER, posted=True))


def enter(table: Table, move: c.Enter) -> None:
    scene = table.free_play()
    table.require_character(move.seat)
    require(move.seat not in scene.present, Reason.ALREADY_IN_SCENE)
    table.record(e.Entered(move.seat))


def done(table: Table, move: c.Done, by: By = By.PLAYER) -> None:
    scene = table.free_play()
    require(not scene.conflict, Reason.CONFLICT_OPEN)
    require(move.seat in scene.to_play, Reason.ALREADY_DONE)
    table.record(e.Played(move.seat, by))


def ask_to_close(table: Table, move: c.Close, by: By = By.PLAYER) -> None:
    scene = table.free_play()
    require(move.seat == table.state.active, Reason.NOT_YOUR_TURN, table.state.active)
    require(not scene.conflict, Reason.CONFLICT_OPEN)
    require(not scene.closing, Reason.ALREADY_CLOSING)
    table.record(e.CloseAsked(move.seat, by))


def close_scene(table: Table) -> None:
    table.record(e.SceneClosed())
    next_turn(table)


def _require_turn_to_frame(table: Table, seat: int) -> None:
    table.require_calm()
    require(seat == table.state.active, Reason.NOT_YOUR_TURN, table.state.active)
    require(not table.state.scene, Reason.SCENE_OPEN)
