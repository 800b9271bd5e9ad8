"""What happened, outcomes and dice included, so that a stored film is never judged again.

Events are stored under their class names, so a new field needs a default and nothing is renamed.
"""

from dataclasses import dataclass
from enum import StrEnum

from games.rules.state import (
    Ahead,
    Board,
    By,
    Choice,
    Fate,
    HouseRules,
    Kind,
    Orders,
    Owed,
    Premise,
    Side,
    State,
)


class Why(StrEnum):
    """Why a film is paused."""

    ASKED = "asked"
    TOO_FEW = "too_few"
    IDLE_ROUND = "idle_round"
    SILENCE = "silence"


class Strike(StrEnum):
    OBJECTION = "objection"
    VETO = "veto"
    XCARD = "xcard"


class Lapse(StrEnum):
    """Why a move that was given ahead will not be played."""

    WITHDRAWN = "withdrawn"
    # Its scene, its conflict or the film is over, or its player has gone.
    OVER = "over"
    # A character has died or escaped since the framing was written.
    CAST_CHANGED = "cast_changed"
    SIDE_CHANGED = "side_changed"
    # The narration fell to someone else, or is a tie's.
    NOT_THEIRS = "not_theirs"
    SHARED = "shared"


@dataclass(frozen=True)
class Die:
    seat: int
    rolled_by: int
    side: Side
    value: int


@dataclass(frozen=True)
class Step:
    seat: int
    origin: int
    space: int


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class SeatEvent(Event):
    seat: int


@dataclass(frozen=True)
class Answer(SeatEvent):
    """The end of a wait, which a default or a standing order can bring about too."""

    by: By


@dataclass(frozen=True)
class FilmCreated(Event):
    board: Board
    house_rules: HouseRules
    deck: tuple[int, ...]
    starter: int


@dataclass(frozen=True)
class SeatAdded(SeatEvent):
    pass


@dataclass(frozen=True)
class SeatHandedOver(SeatEvent):
    returning: bool = False
    offered: bool = False


@dataclass(frozen=True)
class Removed(SeatEvent):
    """The host has emptied this seat."""


@dataclass(frozen=True)
class HostChanged(SeatEvent):
    """This seat hosts from now on."""


@dataclass(frozen=True)
class PremiseChanged(SeatEvent):
    part: Premise


@dataclass(frozen=True)
class SettingProposed(SeatEvent):
    post: int


@dataclass(frozen=True)
class StarterChosen(SeatEvent):
    starter: int


@dataclass(frozen=True)
class Cancelled(SeatEvent):
    pass


@dataclass(frozen=True)
class CardDrawn(SeatEvent):
    card: int


@dataclass(frozen=True)
class CardDiscarded(SeatEvent):
    card: int


@dataclass(frozen=True)
class CardOffered(SeatEvent):
    card: int
    to: int


@dataclass(frozen=True)
class OfferRefused(SeatEvent):
    partner: int


@dataclass(frozen=True)
class CardsTraded(SeatEvent):
    card: int
    partner: int
    partners_card: int


@dataclass(frozen=True)
class CharacterCast(SeatEvent):
    pass


@dataclass(frozen=True)
class FilmBegan(Event):
    """`kept` are the old numbers of the new seats 1, 2, …; host and starter are new numbers."""

    kept: tuple[int, ...]
    host: int
    starter: int


@dataclass(frozen=True)
class Posted(SeatEvent):
    post: int
    kind: Kind
    zombies: int
    cites: int | None = None
    overrules: int | None = None


@dataclass(frozen=True)
class TurnBegan(SeatEvent):
    turn: int
    advance_due: bool


@dataclass(frozen=True)
class ZombiesAdvanced(Event):
    space: int
    marker: int
    tie: bool = False


@dataclass(frozen=True)
class TurnPassed(Answer):
    pass


@dataclass(frozen=True)
class SceneFramed(SeatEvent):
    post: int
    present: frozenset[int]
    peril: frozenset[int]
    by: By = By.PLAYER


@dataclass(frozen=True)
class Consented(Answer):
    pass


@dataclass(frozen=True)
class FramingRefused(Answer):
    # The framing, and the stakes of any challenge that falls with it.
    posts: tuple[int, ...]


@dataclass(frozen=True)
class Entered(SeatEvent):
    pass


@dataclass(frozen=True)
class Played(Answer):
    posted: bool = False


@dataclass(frozen=True)
class CloseAsked(Answer):
    pass


@dataclass(frozen=True)
class SceneClosed(Event):
    conflict_lapsed: bool = False


@dataclass(frozen=True)
class Challenged(SeatEvent):
    number: int
    target: int
    stakes: int
    zombies: Side | None


@dataclass(frozen=True)
class Accepted(Answer):
    # R16: the choices that were sealed until now.
    revealed: tuple[Choice, ...]
    as_zombies: bool = False


@dataclass(frozen=True)
class BackedDown(Answer):
    challenger: int


@dataclass(frozen=True)
class SideChosen(Event):
    choice: Choice
    sealed: bool


@dataclass(frozen=True)
class Rolled(Event):
    number: int
    dice: tuple[Die, ...]
    # None is a tie.
    winner: Side | None
    steps: tuple[Step, ...]
    narrators: frozenset[int]
    challenger: int
    challenged: int
    zombies: Side | None


@dataclass(frozen=True)
class WonWithoutDice(SeatEvent):
    loser: int
    steps: tuple[Step, ...]
    # How the loser came to back down.
    by: By


@dataclass(frozen=True)
class Narrated(Answer):
    written: bool


@dataclass(frozen=True)
class GapLeft(Event):
    post: int
    seats: frozenset[int]
    kind: Kind


@dataclass(frozen=True)
class GapFilled(SeatEvent):
    post: int


@dataclass(frozen=True)
class Sacrificed(SeatEvent):
    giver: Step
    taker: Step


@dataclass(frozen=True)
class Doomed(SeatEvent):
    helpers: frozenset[int]


@dataclass(frozen=True)
class RescueDeclined(Answer):
    doomed: int


@dataclass(frozen=True)
class Exited(Answer):
    fate: Fate


@dataclass(frozen=True)
class BrinkEmptied(Event):
    # Who narrates the final scene, if the board is empty too.
    finale: int | None


@dataclass(frozen=True)
class FinaleTold(Answer):
    pass


@dataclass(frozen=True)
class Credited(Answer):
    pass


@dataclass(frozen=True)
class FilmFinished(Event):
    pass


@dataclass(frozen=True)
class Objected(SeatEvent):
    post: int
    author: int


@dataclass(frozen=True)
class Vetoed(SeatEvent):
    post: int
    space: int


@dataclass(frozen=True)
class PostStruck(Event):
    post: int
    author: int | None
    strike: Strike
    rewrite_owed: bool


@dataclass(frozen=True)
class Rewritten(SeatEvent):
    post: int


@dataclass(frozen=True)
class PostWithdrawn(Answer):
    post: int


@dataclass(frozen=True)
class TakenBack(SeatEvent):
    post: int
    # Where the words went, if they had to leave a gap behind.
    moved_to: int | None


@dataclass(frozen=True)
class Undone(SeatEvent):
    """A player's last message is taken back: its posts, and the state as it is without it."""

    posts: tuple[int, ...]
    restored: State
    # The numbers of the events that no longer count.
    events: tuple[int, ...] = ()


@dataclass(frozen=True)
class Missed(SeatEvent):
    pass


@dataclass(frozen=True)
class WentAway(Answer):
    until_date: bool = False


@dataclass(frozen=True)
class CameBack(SeatEvent):
    was_away: bool


@dataclass(frozen=True)
class Quitted(SeatEvent):
    pass


@dataclass(frozen=True)
class Extended(SeatEvent):
    pass


@dataclass(frozen=True)
class PaceChanged(SeatEvent):
    seconds: int


@dataclass(frozen=True)
class Paused(Event):
    why: Why
    seat: int | None = None


@dataclass(frozen=True)
class Resumed(Event):
    seat: int | None
    present: frozenset[int]


@dataclass(frozen=True)
class OrdersGiven(SeatEvent):
    orders: Orders


@dataclass(frozen=True)
class GivenAhead(SeatEvent):
    ahead: Ahead


@dataclass(frozen=True)
class AheadLapsed(SeatEvent):
    kind: Owed
    why: Lapse


@dataclass(frozen=True)
class PlayedAhead(SeatEvent):
    """The next post has the words that this seat wrote ahead."""

    kind: Owed


# Only their own seat may learn of these.
PRIVATE = (OrdersGiven, GivenAhead, AheadLapsed)
