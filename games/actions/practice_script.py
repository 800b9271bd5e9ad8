"""What the stand-ins do next. They go by the film as it stands, never by the visitor's words.

Wilma's first scene is a quarrel to take a side in, Theo's a sacrifice to answer, and the third is
the visitor's own. The board keeps every pawn in play that long, whatever the dice do. After that,
the stand-ins hurry the film to its end.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.box.practice import OWN_SCENE, QUARREL, SACRIFICE, STAND_INS, THEO, VISITOR, WILMA
from games.rules import commands as c
from games.rules import events as e
from games.rules.last_word import NOT_STORY
from games.rules.state import Conflict, Fate, Kind, Owed, Scene, Stance, State, Status, Wait
from games.rules.waits import waits


@dataclass(frozen=True)
class Cue:
    move: c.Move
    # The key of its words in the script, if it has any.
    line: str = ""


def cues(state: State, log: Iterable[e.Event]) -> Iterator[Cue]:
    """Yields the moves that the stand-ins would make now, the most pressing first."""
    return Director(state, list(log)).cues()


class Director:
    def __init__(self, state: State, log: list[e.Event]) -> None:
        self.state = state
        self.posts = {event.post: event for event in log if isinstance(event, e.Posted)}
        # The seat and the turn of each sacrifice.
        self.sacrifices: set[tuple[int, int]] = set()
        # The turns in which a stand-in's story was taken out, and must not be built on.
        self.spoilt: set[int] = set()
        story = (post for post in self.posts.values() if post.kind not in NOT_STORY)
        theirs, turn = {post.post for post in story if post.seat in STAND_INS}, 0
        for event in log:
            if isinstance(event, e.TurnBegan):
                turn = event.turn
            elif isinstance(event, e.Sacrificed):
                self.sacrifices.add((event.seat, turn))
            elif isinstance(event, e.PostStruck) and event.post in theirs:
                self.spoilt.add(turn)

    def cues(self) -> Iterator[Cue]:
        state = self.state
        # They would otherwise play the whole film in the instant that the visitor goes away.
        if state.status in (Status.PAUSED, Status.FINISHED) or state.seat(VISITOR).away:
            return
        talkers = {post.seat for post in self.posts.values() if post.kind is Kind.TALK}
        if talkers == {VISITOR}:
            yield Cue(c.Talk(THEO), "only_a_script")
        for objection in state.objections:
            if objection.seat == VISITOR:
                told = c.Told(objection.post, objection.author, self.posts[objection.post].kind)
                yield Cue(c.Object(_other(objection.author), told))
        for wait in waits(state):
            if wait.seat in STAND_INS and (cue := self._answer(wait)):
                yield cue

    def _answer(self, wait: Wait) -> Cue | None:
        me, scene, conflict = wait.seat, self.state.scene, self.state.conflict
        match wait.kind:
            case Owed.CAST:
                return Cue(c.Cast(me), "character")
            case Owed.FRAME:
                return self._frame(me)
            case Owed.CONSENT:
                return Cue(c.Consent(me))
            case Owed.PLAY if scene:
                return self._play(me, scene)
            case Owed.CLOSE if scene:
                return self._lead(me, scene)
            case Owed.ANSWER if conflict:
                line = "against_zombies" if conflict.zombies else "accept"
                return Cue(c.Accept(me), "quarrel_accept" if self._is_the_quarrel() else line)
            case Owed.SIDE if conflict:
                return Cue(c.ChooseSide(me, Stance.SUPPORT, self._favourite(conflict)))
            case Owed.NARRATE if scene and conflict:
                if scene.narrated:
                    return Cue(c.AddNothing(me))
                return Cue(c.Narrate(me), self._outcome(me, conflict))
            case Owed.RESCUE:
                return self._rescue(me, wait.about)
            case Owed.EXIT:
                dies = self.state.brink[me] is Fate.DEAD
                return Cue(c.Narrate(me), "dies" if dies else "escapes")
            case Owed.FINALE:
                died = self.state.seat(me).fate is Fate.DEAD
                return Cue(c.Narrate(me), "finale_dead" if died else "finale_escaped")
            case Owed.CREDITS:
                return Cue(c.Narrate(me), "credits")
            case Owed.REWRITE:
                return Cue(c.Rewrite(me, wait.about), self._instead_of(wait.about))
        return None

    def _frame(self, me: int) -> Cue:
        state = self.state
        if state.refusals:
            return Cue(c.PassTurn(me), "refused")
        if me not in state.on_board:
            return Cue(c.Frame(me), "zombies_frame")
        if self._is_set_piece(QUARREL):
            return Cue(c.Frame(me), "quarrel_frame")
        if self._is_set_piece(SACRIFICE):
            return Cue(c.Frame(me), "sacrifice_frame")
        if self._has_a_last_gift(me):
            return Cue(c.Frame(me), "gift_frame")
        return Cue(c.PassTurn(me))

    def _play(self, me: int, scene: Scene) -> Cue:
        if self._is_set_piece(QUARREL):
            return Cue(c.Tell(me), "quarrel_post")
        if self._is_set_piece(SACRIFICE):
            return Cue(c.Tell(me), "sacrifice_post")
        if self.state.active != VISITOR or me not in self.state.on_board:
            return Cue(c.Done(me))
        # Left out of the visitor's scene, they come in, so that there is someone to challenge.
        return Cue(c.Tell(me), "follow") if me in scene.present else Cue(c.Enter(me), "enter")

    def _lead(self, me: int, scene: Scene) -> Cue | None:
        """Returns the move that a stand-in's scene was framed for, and after it the close."""
        state = self.state
        if _other(me) in scene.to_play:
            return None
        if me not in state.on_board:
            prey = VISITOR if VISITOR in state.on_board else _other(me)
            if not scene.backed_down:
                return Cue(c.Challenge(me, prey), "zombies_stakes")
        elif self._is_set_piece(QUARREL):
            waits_for_them = VISITOR in scene.to_play
            return None if waits_for_them else Cue(c.Challenge(THEO, WILMA), "quarrel_stakes")
        elif self._is_set_piece(SACRIFICE) and (me, state.turn) not in self.sacrifices:
            return Cue(self._give_all(me, WILMA), "sacrifice")
        elif self._has_a_last_gift(me):
            return Cue(self._give_all(me, VISITOR), "gift")
        return Cue(c.Close(me))

    def _outcome(self, me: int, conflict: Conflict) -> str:
        if self._is_the_quarrel() and QUARREL in self.spoilt:
            return "rewrite"
        if self._is_the_quarrel():
            return "quarrel_tie" if conflict.tied else "quarrel_won"
        if conflict.tied:
            return "tie" if me in self.state.on_board else "zombies_tie"
        if conflict.zombies:
            return "zombies_won" if conflict.rollers[me] is conflict.zombies else "zombies_beaten"
        return "won"

    def _favourite(self, conflict: Conflict) -> int:
        """Returns whom to root for: the visitor, unless the zombies are nearer than Escape."""
        state = self.state
        if conflict.zombies and VISITOR in state.on_board:
            ahead = state.board.escape - state.seat(VISITOR).space
            return VISITOR if ahead <= self._spare(VISITOR) else state.active
        return VISITOR if VISITOR in conflict.rollers else conflict.challenged

    def _rescue(self, me: int, doomed: int) -> Cue:
        """Saves the visitor until they have had a conflict in a scene of their own."""
        state = self.state
        has_rolled = state.turn == OWN_SCENE and state.conflict and state.conflict.decided
        if doomed == VISITOR and state.turn <= OWN_SCENE and not has_rolled and self._spare(me) > 1:
            return Cue(c.Sacrifice(me, VISITOR), "save")
        return Cue(c.DeclineRescue(me, doomed))

    def _instead_of(self, post: int) -> str:
        kind = self.posts[post].kind
        return {Kind.CHARACTER: "character", Kind.TALK: "talk_again"}.get(kind, "rewrite")

    def _is_set_piece(self, turn: int) -> bool:
        is_on = self.state.turn == turn and turn not in self.spoilt
        return is_on and STAND_INS.keys() <= self.state.on_board

    def _is_the_quarrel(self) -> bool:
        conflict = self.state.conflict
        return self.state.turn == QUARREL and conflict is not None and conflict.challenger == THEO

    def _has_a_last_gift(self, me: int) -> bool:
        gave = any(seat == me and turn > OWN_SCENE for seat, turn in self.sacrifices)
        return self.state.turn > OWN_SCENE and VISITOR in self.state.on_board and not gave

    def _give_all(self, me: int, to: int) -> c.Sacrifice:
        room = self.state.board.escape - self.state.seat(to).space
        return c.Sacrifice(me, to, min(self._spare(me), room))

    def _spare(self, seat: int) -> int:
        return self.state.seat(seat).space - self.state.zombies


def _other(stand_in: int) -> int:
    return THEO if stand_in == WILMA else WILMA
