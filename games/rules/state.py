"""A film at one instant: seat and post numbers only, never prose, names or times.

States are stored, so a new field needs a default and an old one keeps its name.
"""

from dataclasses import dataclass
from enum import StrEnum

FEWEST_PLAYERS = 3
MOST_PLAYERS = 6


class Status(StrEnum):
    CASTING = "casting"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class Fate(StrEnum):
    DEAD = "dead"
    ESCAPED = "escaped"


class Side(StrEnum):
    CHALLENGER = "challenger"
    CHALLENGED = "challenged"


class Stance(StrEnum):
    PASS = "pass"
    ALLY = "ally"
    SUPPORT = "support"


class By(StrEnum):
    """Who made a move: the player, or the server in their name."""

    PLAYER = "player"
    CLOCK = "clock"
    ABSENCE = "absence"
    ORDER = "order"
    AHEAD = "ahead"


class Owed(StrEnum):
    CAST = "cast"
    FRAME = "frame"
    CONSENT = "consent"
    PLAY = "play"
    CLOSE = "close"
    ANSWER = "answer"
    SIDE = "side"
    NARRATE = "narrate"
    RESCUE = "rescue"
    EXIT = "exit"
    FINALE = "finale"
    REWRITE = "rewrite"
    CREDITS = "credits"


class Premise(StrEnum):
    """The parts of a film that its host words."""

    TITLE = "title"
    SETTING = "setting"
    OPENING = "opening"


class Kind(StrEnum):
    """What a post is."""

    CHARACTER = "character"
    FRAME = "frame"
    STORY = "story"
    CHALLENGE = "challenge"
    NARRATION = "narration"
    SACRIFICE = "sacrifice"
    EXIT = "exit"
    FINALE = "finale"
    CREDITS = "credits"
    TALK = "ooc"


@dataclass(frozen=True)
class Wait:
    seat: int
    kind: Owed
    # The turn, framing, conflict, doomed seat or struck post that it is about.
    about: int = 0


@dataclass(frozen=True)
class Board:
    start: int = 5
    escape: int = 9


@dataclass(frozen=True)
class HouseRules:
    opening_advance: bool = False
    backing_down_loses: bool = False


@dataclass(frozen=True)
class Orders:
    """A player's standing orders. `accepts` is None while they answer challenges themselves."""

    accepts: bool | None = None
    passes: bool = False
    supports: int | None = None
    never_rescues: bool = False
    consents: bool = False


@dataclass(frozen=True)
class Ahead:
    """A move that a player has given before it was owed. Only they know of it."""

    seat: int
    # The wait that it answers: a framing, a narration, an answer or a side.
    kind: Owed
    # A framing's earliest turn, a narration's conflict, or else the framing of its scene.
    about: int = 0
    accepts: bool = True
    stance: Stance = Stance.PASS
    # The rival whom a side or a narration is for; the only challenger that an answer is for.
    target: int | None = None
    present: frozenset[int] | None = None
    peril: frozenset[int] = frozenset()
    # How many characters had left the board when the framing was written.
    exits: int = 0


@dataclass(frozen=True)
class Seat:
    number: int
    space: int
    cast: bool = False
    fate: Fate | None = None
    cards: tuple[int, ...] = ()
    misses: int = 0
    away: bool = False
    away_since_turn: int = 0
    away_until_date: bool = False
    quit: bool = False
    orders: Orders = Orders()
    # It was offered to a newcomer in mid-film, who has yet to make a move.
    offered: bool = False


@dataclass(frozen=True)
class Choice:
    seat: int
    stance: Stance
    side: Side | None = None
    behind: int | None = None
    by: By = By.PLAYER


@dataclass(frozen=True)
class Conflict:
    number: int
    challenger: int
    challenged: int
    stakes: int
    zombies: Side | None = None
    accepted: bool = False
    decided: bool = False
    tied: bool = False
    choices: tuple[Choice, ...] = ()

    def principal(self, side: Side) -> int:
        return self.challenger if side is Side.CHALLENGER else self.challenged

    @property
    def rollers(self) -> dict[int, Side]:
        """Principals and allies, with their sides."""
        allies = {c.seat: c.side for c in self.choices if c.stance is Stance.ALLY and c.side}
        return {self.challenger: Side.CHALLENGER, self.challenged: Side.CHALLENGED} | allies

    def choice(self, seat: int) -> Choice | None:
        return next((choice for choice in self.choices if choice.seat == seat), None)


@dataclass(frozen=True)
class Scene:
    framing: int
    framed: frozenset[int]
    present: frozenset[int]
    to_consent: frozenset[int]
    to_play: frozenset[int]
    refusable: bool = True
    closing: bool = False
    conflict: Conflict | None = None
    backed_down: frozenset[tuple[int, int]] = frozenset()
    narrators: frozenset[int] = frozenset()
    to_narrate: frozenset[int] = frozenset()
    narrated: bool = False


@dataclass(frozen=True)
class Gap:
    post: int
    seats: frozenset[int]
    kind: Kind
    turn: int


@dataclass(frozen=True)
class Struck:
    post: int
    seat: int
    rewrite_owed: bool


@dataclass(frozen=True)
class Objection:
    post: int
    author: int
    seat: int


@dataclass(frozen=True)
class Offer:
    seat: int
    card: int
    to: int


@dataclass(frozen=True)
class State:
    status: Status = Status.CASTING
    board: Board = Board()
    house_rules: HouseRules = HouseRules()
    seats: tuple[Seat, ...] = ()
    host: int = 1
    # The suit of each card; a card is its index here.
    deck: tuple[int, ...] = ()
    offers: tuple[Offer, ...] = ()

    zombies: int = 0
    marker: int = 1
    active: int = 1
    turn: int = 0
    advance_due: bool = False
    scene: Scene | None = None
    # One entry for each time this turn's framing was refused, naming the seat.
    refusals: tuple[int, ...] = ()
    turns_passed_by_default: int = 0

    doomed: frozenset[int] = frozenset()
    # Pairs of helper and doomed.
    rescues: frozenset[tuple[int, int]] = frozenset()
    exited: frozenset[int] = frozenset()
    finale: int | None = None
    to_credit: frozenset[int] | None = None

    gaps: tuple[Gap, ...] = ()
    struck: tuple[Struck, ...] = ()
    objections: tuple[Objection, ...] = ()
    first_post_of_turn: int = 1
    # The oldest post that R29 and R30 can still touch.
    reach: int = 1

    posts: int = 0
    turns_played: int = 0
    challenges: int = 0
    rolls: int = 0
    draws: int = 0
    board_changes: int = 0
    # The host called it off before it began. It counts as finished.
    cancelled: bool = False
    ahead: tuple[Ahead, ...] = ()

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    @property
    def numbers(self) -> range:
        return range(1, len(self.seats) + 1)

    def clockwise(self, first: int) -> list[int]:
        return [(first - 1 + step) % len(self.seats) + 1 for step in range(len(self.seats))]

    @property
    def on_board(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if seat.fate is None)

    @property
    def present(self) -> frozenset[int]:
        return frozenset(seat.number for seat in self.seats if not seat.away)

    @property
    def brink(self) -> dict[int, Fate]:
        """R24: the pawns about to leave the board, and which way."""
        ends = {self.zombies: Fate.DEAD, self.board.escape: Fate.ESCAPED}
        return {s.number: ends[s.space] for s in self.seats if not s.fate and s.space in ends}

    @property
    def conflict(self) -> Conflict | None:
        return self.scene.conflict if self.scene else None

    @property
    def acting_host(self) -> int:
        """The host or, while they are gone, the next player who is surely at the table (T4)."""
        seats = map(self.seat, self.clockwise(self.host))
        able = (s for s in seats if not (s.away or s.offered) and (s.cast or s.number == self.host))
        return next((seat.number for seat in able), self.host)

    @property
    def frameable(self) -> frozenset[int]:
        """The seats that this turn's framing may include: two refusals keep one out (R9)."""
        return frozenset(seat for seat in self.on_board if self.refusals.count(seat) < 2)

    def given_ahead(self, seat: int, kind: Owed) -> Ahead | None:
        return next((each for each in self.ahead if (each.seat, each.kind) == (seat, kind)), None)

    def can_give(self, seat: int) -> bool:
        return seat in self.on_board and self.seat(seat).space > self.zombies
