"""Why a request is refused: a code for programs, and a sentence for the player."""

from enum import StrEnum, auto


class Code(StrEnum):
    """The door's own refusals. Those of the rules have their `Reason`, in lower case."""

    INVALID = auto()
    STALE = auto()
    NO_SEAT = auto()
    TOO_FAST = auto()
    TOO_LONG = auto()
    NEEDS_TEXT = auto()
    NO_SUCH_OPTION = auto()
    NO_SUCH_POST = auto()
    NOT_YOUR_POST = auto()
    NOT_IN_STORY = auto()
    NOTHING_HELD = auto()
    NOTHING_TO_UNDO = auto()
    ALREADY_EXTENDED = auto()
    TOO_MANY_SUBJECTS = auto()
    # It is allowed, once its player has been warned and says so again.
    CONFIRM = auto()
    # These come only from typed text.
    UNKNOWN_COMMAND = auto()
    UNCLEAR_NAME = auto()
    NEEDS_STAKES = auto()
    UNCLEAR = auto()


class Problem(Exception):
    """Why a request can't be met, as one clear sentence in the player's language."""

    def __init__(self, *args: object, code: str = Code.INVALID) -> None:
        super().__init__(*args)
        self.code = code
        # The message was only a button's label or the like, and so is not held.
        self.wordless = False
