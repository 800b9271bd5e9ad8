"""R29–R31, the X-card and table talk. These touch the fiction only, never dice or pawns."""

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, require
from games.rules.state import Kind, Objection, Scene, State, Status
from games.rules.table import Table

FEWEST_OBJECTORS = 2
NOT_STORY = (Kind.TALK, Kind.CHARACTER)
LEAVE_A_GAP = (Kind.FRAME, Kind.NARRATION, Kind.EXIT, Kind.FINALE)


def talk(table: Table, move: c.Talk) -> None:
    table.post(move.seat, Kind.TALK)


def take_back(table: Table, move: c.TakeBack) -> None:
    """Turns a player's own story post into table talk."""
    told = move.told
    require(told.seat == move.seat, Reason.NOT_YOUR_POST, number=told.post)
    _require_standing_story(table.state, told)
    if told.kind in LEAVE_A_GAP:
        table.record(e.TakenBack(move.seat, told.post, table.post(move.seat, Kind.TALK)))
        table.record(e.GapLeft(told.post, frozenset({move.seat}), told.kind))
    else:
        table.record(e.TakenBack(move.seat, told.post, None))


def object_to(table: Table, move: c.Object) -> None:
    author = _author_within_reach(table, move.seat, move.told)
    objection = Objection(move.told.post, author, move.seat)
    require(objection not in table.state.objections, Reason.ALREADY_OBJECTED)
    table.record(e.Objected(move.seat, move.told.post, author))


def unanimous(state: State) -> Objection | None:
    """Finds an objection that all other present players share (R29)."""
    for objection in state.objections:
        objectors = {other.seat for other in state.objections if other.post == objection.post}
        if objectors >= state.present - {objection.author} and len(objectors) >= FEWEST_OBJECTORS:
            return objection
    return None


def veto(table: Table, move: c.Veto) -> None:
    told = move.told
    author = _author_within_reach(table, move.seat, told)
    higher = told.zombies < move.space < table.state.board.escape
    require(higher, Reason.VETO_SPACE, number=told.zombies)
    table.record(e.Vetoed(move.seat, told.post, move.space))
    table.record(e.PostStruck(told.post, author, e.Strike.VETO, rewrite_owed=False))


def xcard(table: Table, command: c.XCard) -> None:
    state, told = table.state, command.told
    _require_post(state, told)
    require(all(gap.post != told.post for gap in state.gaps), Reason.NOT_STORY, number=told.post)
    can_rewrite = told.seat is not None and not state.seat(told.seat).quit
    owed = can_rewrite and state.status is not Status.FINISHED
    table.record(e.PostStruck(told.post, told.seat, e.Strike.XCARD, owed))


def rewrite(table: Table, move: c.Rewrite) -> None:
    theirs = any((s.post, s.seat) == (move.post, move.seat) for s in table.state.struck)
    require(theirs, Reason.NOT_STRUCK, number=move.post)
    table.record(e.Rewritten(move.seat, move.post))


def check_citation(table: Table, cites: int | None) -> None:
    zombies = table.state.zombies
    require(cites is None or 0 <= cites <= zombies, Reason.CITES_TOO_HIGH, number=zombies)


def check_overruling(table: Table, move: c.Tell, told: c.Told, scene: Scene) -> None:
    _require_standing_story(table.state, told)
    require(told.post >= scene.framing, Reason.NOT_THIS_SCENE, number=told.post)
    ours, theirs = (-1 if cites is None else cites for cites in (move.cites, told.cites))
    outranks = ours > theirs or (ours == theirs and move.seat == table.state.active)
    require(outranks, Reason.OUTRANKED, number=told.post)


def _require_post(state: State, told: c.Told) -> None:
    require(1 <= told.post <= state.posts, Reason.OUT_OF_REACH, number=told.post)
    seated = told.seat is None or told.seat in state.numbers
    require(seated, Reason.NO_SUCH_SEAT, number=told.seat or 0)


def _require_standing_story(state: State, told: c.Told) -> None:
    _require_post(state, told)
    is_gap = any(gap.post == told.post for gap in state.gaps)
    require(told.kind not in NOT_STORY and not is_gap, Reason.NOT_STORY, number=told.post)
    standing = all(struck.post != told.post for struck in state.struck)
    require(standing, Reason.ALREADY_STRUCK, number=told.post)


def _author_within_reach(table: Table, seat: int, told: c.Told) -> int:
    table.require_playing()
    _require_standing_story(table.state, told)
    require(told.seat != seat, Reason.OWN_POST, number=told.post)
    require(told.seat and told.post >= table.state.reach, Reason.OUT_OF_REACH, number=told.post)
    return told.seat or 0
