"""The working copy on which one command plays out, and the guards that most rules share."""

from dataclasses import dataclass, field

from games.rules import events as e
from games.rules.dice import Dice
from games.rules.evolve import evolve
from games.rules.refusals import Reason, Refused, require
from games.rules.state import Kind, Scene, State, Status


@dataclass
class Table:
    state: State
    dice: Dice
    quiet: bool = False
    events: list[e.Event] = field(default_factory=list)
    plays_ahead: bool = False

    def record(self, event: e.Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def post(
        self, seat: int, kind: Kind, cites: int | None = None, overrules: int | None = None
    ) -> int:
        number = self.state.posts + 1
        self.record(e.Posted(seat, number, kind, self.state.zombies, cites, overrules))
        return number

    def leave_gap(self, seats: frozenset[int], kind: Kind) -> None:
        self.record(e.GapLeft(self.state.posts + 1, seats, kind))

    def require_seat(self, seat: int) -> None:
        require(seat in self.state.numbers, Reason.NO_SUCH_SEAT, number=seat)

    def require_character(self, seat: int) -> None:
        self.require_seat(seat)
        require(seat in self.state.on_board, Reason.NO_CHARACTER, seat)

    def require_host(self, seat: int) -> None:
        require(self.state.status is not Status.FINISHED, Reason.FINISHED)
        require(seat == self.state.acting_host, Reason.NOT_HOST, self.state.acting_host)

    def require_casting(self) -> None:
        require(self.state.status is Status.CASTING, Reason.HAS_BEGUN)

    def require_begun(self) -> None:
        require(self.state.status is not Status.CASTING, Reason.NOT_BEGUN)
        require(self.state.status is not Status.FINISHED, Reason.FINISHED)

    def require_playing(self) -> None:
        self.require_begun()
        require(self.state.status is not Status.PAUSED, Reason.PAUSED)

    def require_no_rewrite(self) -> None:
        self.require_playing()
        for struck in self.state.struck:
            require(not struck.rewrite_owed, Reason.REWRITE_OWED, struck.seat, struck.post)

    def require_calm(self) -> None:
        """Refuses while a rewrite is owed, a pawn is on the brink (R24) or the board is empty."""
        self.require_no_rewrite()
        require(not self.state.brink, Reason.ON_THE_BRINK, min(self.state.brink, default=None))
        require(self.state.on_board, Reason.BOARD_EMPTY)

    def scene(self) -> Scene:
        self.require_calm()
        if self.state.scene is None:
            raise Refused(Reason.NO_SCENE, self.state.active)
        return self.state.scene

    def free_play(self) -> Scene:
        """Returns the scene, or refuses unless it is between consent (R9) and the roll (R20)."""
        scene = self.scene()
        require(not scene.to_consent, Reason.CONSENT_OWED, min(scene.to_consent, default=None))
        require(not (scene.conflict and scene.conflict.decided), Reason.CONFLICT_DECIDED)
        return scene
