"""What can be asked of the rules. A `Move` is a player's own; the rest come from the server."""

from dataclasses import dataclass

from games.rules.events import Event
from games.rules.state import Ahead, Kind, Orders, Owed, Premise, Stance, State, Wait


@dataclass(frozen=True)
class Told:
    """The facts about an earlier post. They travel with a command, so the state stays small."""

    post: int
    seat: int | None
    kind: Kind
    zombies: int = 0
    cites: int | None = None


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class Move(Command):
    seat: int


@dataclass(frozen=True)
class AddSeat(Command):
    pass


@dataclass(frozen=True)
class HandOverSeat(Command):
    seat: int
    # It goes back to the player who had it.
    returning: bool = False
    # To someone who was invited, and may never answer.
    offered: bool = False


@dataclass(frozen=True)
class TimeOut(Command):
    wait: Wait
    # T5: nobody has moved or posted for a full pace.
    quiet: bool = False


@dataclass(frozen=True)
class EndPause(Command):
    pass


@dataclass(frozen=True)
class EndAbsence(Command):
    seat: int


@dataclass(frozen=True)
class PlayAhead(Command):
    """Follows every other command: plays what was given ahead and is now due, or lets it lapse."""

    quiet: bool = False


@dataclass(frozen=True)
class XCard(Command):
    """Not a `Move`, because nothing may tell who played it."""

    told: Told


@dataclass(frozen=True)
class Cast(Move):
    pass


@dataclass(frozen=True)
class Draw(Move):
    suit: int | None = None


@dataclass(frozen=True)
class Discard(Move):
    card: int


@dataclass(frozen=True)
class Trade(Move):
    card: int
    partner: int


@dataclass(frozen=True)
class RefuseOffer(Move):
    partner: int


@dataclass(frozen=True)
class Begin(Move):
    pass


@dataclass(frozen=True)
class ChangePremise(Move):
    part: Premise


@dataclass(frozen=True)
class ProposeSetting(Move):
    pass


@dataclass(frozen=True)
class ChooseStarter(Move):
    starter: int


@dataclass(frozen=True)
class Remove(Move):
    target: int
    # Someone else is invited to the seat in the same breath.
    refill: bool = False


@dataclass(frozen=True)
class HandOverHosting(Move):
    heir: int


@dataclass(frozen=True)
class Cancel(Move):
    pass


@dataclass(frozen=True)
class Frame(Move):
    # None is everyone who can be there.
    present: frozenset[int] | None = None
    peril: frozenset[int] = frozenset()
    cites: int | None = None


@dataclass(frozen=True)
class PassTurn(Move):
    pass


@dataclass(frozen=True)
class Consent(Move):
    pass


@dataclass(frozen=True)
class Refuse(Move):
    pass


@dataclass(frozen=True)
class Tell(Move):
    cites: int | None = None
    overrules: Told | None = None
    # The message goes on with another scene move, so this post must not let the scene close.
    more: bool = False


@dataclass(frozen=True)
class Enter(Move):
    pass


@dataclass(frozen=True)
class Done(Move):
    pass


@dataclass(frozen=True)
class Close(Move):
    pass


@dataclass(frozen=True)
class Challenge(Move):
    # None is the zombies.
    target: int | None


@dataclass(frozen=True)
class Accept(Move):
    pass


@dataclass(frozen=True)
class BackDown(Move):
    pass


@dataclass(frozen=True)
class ChooseSide(Move):
    stance: Stance
    target: int | None = None


@dataclass(frozen=True)
class Narrate(Move):
    """The narration, exit, finale or credits that the player owes."""


@dataclass(frozen=True)
class AddNothing(Move):
    """Skip the credits, or leave a shared narration as the other narrator wrote it."""


@dataclass(frozen=True)
class FillGap(Move):
    post: int


@dataclass(frozen=True)
class Sacrifice(Move):
    target: int
    steps: int = 1
    narrated: bool = False


@dataclass(frozen=True)
class DeclineRescue(Move):
    doomed: int
    narrated: bool = False


@dataclass(frozen=True)
class Talk(Move):
    pass


@dataclass(frozen=True)
class TakeBack(Move):
    told: Told


@dataclass(frozen=True)
class Undo(Move):
    """The state before the player's last message, that message's events, and all events since."""

    before: State
    made: tuple[Event, ...]
    since: tuple[Event, ...]
    # The number of the message's first event.
    first: int = 1


@dataclass(frozen=True)
class Object(Move):
    told: Told


@dataclass(frozen=True)
class Veto(Move):
    told: Told
    space: int


@dataclass(frozen=True)
class Rewrite(Move):
    post: int


@dataclass(frozen=True)
class Extend(Move):
    pass


@dataclass(frozen=True)
class ChangePace(Move):
    seconds: int


@dataclass(frozen=True)
class Pause(Move):
    pass


@dataclass(frozen=True)
class Resume(Move):
    """End a pause, or one's own absence."""


@dataclass(frozen=True)
class GoAway(Move):
    until_date: bool = False


@dataclass(frozen=True)
class Quit(Move):
    pass


@dataclass(frozen=True)
class GiveOrders(Move):
    orders: Orders


@dataclass(frozen=True)
class GiveAhead(Move):
    """The rules fill in what the move is about."""

    ahead: Ahead


@dataclass(frozen=True)
class WithdrawAhead(Move):
    kind: Owed
