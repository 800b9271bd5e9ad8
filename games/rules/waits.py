"""Who owes what. Buttons, mail and clocks all read this, so they cannot disagree."""

from collections.abc import Iterable

from games.rules.state import Conflict, Fate, Owed, Scene, State, Status, Wait

ALWAYS_MISSED = {Owed.FRAME, Owed.ANSWER, Owed.SIDE, Owed.NARRATE, Owed.EXIT, Owed.FINALE}


def waits(state: State) -> list[Wait]:
    """The open waits. A paused film keeps them; only their clocks stop."""
    rewrites = [Wait(s.seat, Owed.REWRITE, s.post) for s in state.struck if s.rewrite_owed]
    if state.status is Status.FINISHED:
        return []
    if state.status is Status.CASTING:
        uncast = (seat.number for seat in state.seats if not seat.cast and not seat.quit)
        return _each(uncast, Owed.CAST) + rewrites
    if rewrites:
        return rewrites
    if state.to_credit is not None:
        return _each(state.to_credit, Owed.CREDITS)
    if state.finale:
        return [Wait(state.finale, Owed.FINALE)]
    if state.brink:
        return _on_the_brink(state)
    if state.exited:
        # A pause can fall between the last exit and what follows from it (R26).
        return []
    if state.scene:
        return _in_the_scene(state, state.scene)
    return [Wait(state.active, Owed.FRAME, state.turn)]


def owed_by(state: State, seat: int) -> list[Wait]:
    return [wait for wait in waits(state) if wait.seat == seat]


def owes(state: State, seat: int, kind: Owed) -> bool:
    return any(wait.kind is kind for wait in owed_by(state, seat))


def can_be_missed(state: State, wait: Wait) -> bool:
    """Whether silence on this wait counts as a miss: only if it held the others up (T4)."""
    if wait.kind is Owed.PLAY and state.scene:
        return wait.seat in state.scene.present
    return wait.kind in ALWAYS_MISSED


def undecided(state: State, conflict: Conflict) -> list[int]:
    return [n for n in state.numbers if n not in conflict.rollers and not conflict.choice(n)]


def _each(seats: Iterable[int], kind: Owed, about: int = 0) -> list[Wait]:
    return [Wait(seat, kind, about) for seat in sorted(seats)]


def _narrations(state: State) -> list[Wait]:
    return _each(state.scene.to_narrate if state.scene else (), Owed.NARRATE, state.challenges)


def _on_the_brink(state: State) -> list[Wait]:
    """Lists the waits while a pawn is about to leave the board (R24, R25)."""
    rescues = [Wait(helper, Owed.RESCUE, doomed) for helper, doomed in sorted(state.rescues)]
    if narrations := _narrations(state):
        return narrations + rescues
    undecided_deaths = {wait.about for wait in rescues}
    undecided_escapes = {wait.seat for wait in rescues}
    leaving = (
        seat
        for seat, fate in state.brink.items()
        if seat not in (undecided_deaths if fate is Fate.DEAD else undecided_escapes)
    )
    return rescues + _each(leaving, Owed.EXIT)


def _in_the_scene(state: State, scene: Scene) -> list[Wait]:
    if scene.to_consent:
        return _each(scene.to_consent, Owed.CONSENT, scene.framing)
    conflict = scene.conflict
    if conflict is None:
        close = [] if scene.closing else [Wait(state.active, Owed.CLOSE, scene.framing)]
        return _each(scene.to_play, Owed.PLAY, scene.framing) + close
    if conflict.decided:
        return _narrations(state)
    answer = [] if conflict.accepted else [Wait(conflict.challenged, Owed.ANSWER, conflict.number)]
    return answer + _each(undecided(state, conflict), Owed.SIDE, conflict.number)
