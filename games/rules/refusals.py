"""Why the rules say no. The words for players are in games.door.refusals."""

from dataclasses import dataclass
from enum import Enum, auto


class Reason(Enum):
    NO_SUCH_SEAT = auto()
    HAS_QUIT = auto()
    NOT_BEGUN = auto()
    HAS_BEGUN = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    FINISHED = auto()
    REWRITE_OWED = auto()
    ON_THE_BRINK = auto()
    BOARD_EMPTY = auto()
    NOT_OWED = auto()

    TABLE_FULL = auto()
    SEAT_NOT_FREE = auto()
    NOT_HOST = auto()
    CAST_FIRST = auto()
    TOO_FEW_CAST = auto()
    HAS_CAST = auto()
    NO_CARDS_LEFT = auto()
    NOT_YOUR_CARD = auto()
    NO_OFFER = auto()
    HAS_JOINED = auto()
    NOT_JOINED = auto()
    IS_AWAY = auto()
    TOO_LATE_TO_CANCEL = auto()
    CANCELLED = auto()

    NOT_YOUR_TURN = auto()
    SCENE_OPEN = auto()
    NO_SCENE = auto()
    NO_CHARACTER = auto()
    REFUSED_TWICE = auto()
    PERIL_NOT_PRESENT = auto()
    CONSENT_OWED = auto()
    CANNOT_REFUSE = auto()
    NOT_IN_SCENE = auto()
    ALREADY_IN_SCENE = auto()
    ALREADY_DONE = auto()
    ALREADY_CLOSING = auto()
    YOURSELF = auto()

    CONFLICT_OPEN = auto()
    CONFLICT_DECIDED = auto()
    NO_CONFLICT = auto()
    HAS_BACKED_DOWN = auto()
    ZOMBIES_UNPLAYED = auto()
    NOT_CHALLENGED = auto()
    ALREADY_ACCEPTED = auto()
    PRINCIPAL = auto()
    SEALED = auto()
    DOES_NOT_ROLL = auto()
    ANSWER_FIRST = auto()

    NOTHING_TO_NARRATE = auto()
    EXIT_NOT_YET = auto()
    NO_SUCH_GAP = auto()
    CANNOT_GIVE = auto()
    CANNOT_TAKE = auto()

    NOT_STORY = auto()
    OUT_OF_REACH = auto()
    OWN_POST = auto()
    NOT_YOUR_POST = auto()
    ALREADY_STRUCK = auto()
    ALREADY_OBJECTED = auto()
    NOT_STRUCK = auto()
    VETO_SPACE = auto()
    CITES_TOO_HIGH = auto()
    NOT_THIS_SCENE = auto()
    OUTRANKED = auto()
    BUILT_ON = auto()
    CANNOT_UNDO = auto()
    NOTHING_AHEAD = auto()


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    seat: int | None = None
    number: int = 0


class Refused(Exception):
    """Carries a refusal out of a rule; `decide` returns it."""

    def __init__(self, reason: Reason, seat: int | None = None, number: int = 0) -> None:
        self.refusal = Refusal(reason, seat, number)


def require(holds: object, reason: Reason, seat: int | None = None, number: int = 0) -> None:
    if not holds:
        raise Refused(reason, seat, number)
