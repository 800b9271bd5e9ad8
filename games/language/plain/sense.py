"""What the reader of plain words is told about a reply, and what it makes of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from games.door.names import Names
from games.rules.state import Owed

# These take one of a few answers; and these ask for a piece of writing.
CLOSED = frozenset({Owed.CONSENT, Owed.ANSWER, Owed.SIDE, Owed.RESCUE})
WRITINGS = frozenset({Owed.FRAME, Owed.NARRATE, Owed.EXIT, Owed.FINALE, Owed.CREDITS, Owed.REWRITE})


class Meaning(StrEnum):
    """What a reply does."""

    WRITE = auto()  # the writing that was asked for, or else a story post
    TALK = auto()
    UNSURE = auto()  # ask back about `Sense.doubt`
    ACCEPT = auto()
    BACK_DOWN = auto()
    CONSENT = auto()
    REFUSE = auto()
    PASS = auto()  # a turn, a side, a rescue (of `who`, or of all) or the credits
    DONE = auto()
    CLOSE = auto()
    ENTER = auto()
    CHALLENGE = auto()
    ALLY = auto()
    SUPPORT = auto()
    SACRIFICE = auto()
    DECLINE = auto()
    CALL_OFF = auto()  # we then ask the host once more
    EXTEND = auto()
    AWAY = auto()
    BACK = auto()  # the player is here again
    PAUSE = auto()
    RESUME = auto()  # the paused film goes on
    PUBLIC_YES = auto()
    PUBLIC_NO = auto()
    UNDO = auto()
    WAS_STORY = auto()  # what we took for talk in their last message
    WAS_TALK = auto()  # a sentence of their last story post
    RECAP = auto()
    # The rest only answer a question of ours.
    POST_HELD = auto()
    HELD_IS_TALK = auto()
    HELD_IS_BOTH = auto()
    DROP_HELD = auto()
    YES = auto()
    NO = auto()
    STOP_MAIL = auto()
    LEAVE = auto()
    NAME = auto()  # `Sense.name` is what their character is called


class Doubt(StrEnum):
    """What we ask back about."""

    CHOICE = auto()  # which of the open question's choices?
    STORY_OR_TALK = auto()
    ALLY_OR_SUPPORT = auto()  # they are for `who`, but how?
    WHOM = auto()  # `Sense.move` lacks its player
    STAKES = auto()  # a challenge of `who` lacks its stakes
    CHARACTER = auto()  # they are in, but sent no character
    NAME = auto()  # what is the character called?
    LIMIT = auto()  # shall `Sense.limit` be listed?
    STOP_OR_LEAVE = auto()
    PUBLISHING = auto()
    CONFIRM = auto()  # yes or no: did they mean `Sense.move`?


class Topic(StrEnum):
    """A common question about the game."""

    SIDES = auto()
    LOSING = auto()
    BACKING_DOWN = auto()
    CHALLENGING = auto()
    ZOMBIES = auto()
    DICE = auto()
    BOARD = auto()
    SACRIFICE = auto()
    PERIL = auto()
    DEAD = auto()
    TURN = auto()
    IN_SCENE = auto()
    FRAMING = auto()
    CLOSING = auto()
    CHARACTER = auto()
    CARDS = auto()
    DEADLINES = auto()
    DURATION = auto()
    PLAYERS = auto()
    BEGINNER = auto()
    LANGUAGE = auto()
    NAME = auto()
    EDITING = auto()
    TABLE_TALK = auto()
    LESS_MAIL = auto()
    PUBLISHING = auto()


@dataclass(frozen=True, kw_only=True)
class Situation:
    """What the sender was asked, and who is at the table."""

    names: Names
    me: int
    asked: tuple[Owed, ...] = ()
    # The mail also, or only, asked whether anyone may read the film.
    publishing: bool = False
    # The mail was our question back: its doubt, and that Sense's `who` and `move`.
    asking: Doubt | None = None
    about: int | None = None
    move: Meaning | None = None
    # The challenger and the challenged.
    rivals: tuple[int, ...] = ()
    # Those whom the sender could challenge.
    opponents: tuple[int, ...] = ()
    # The challenge has no answer yet, so talk that could show a side comes back as `private`.
    sealed: bool = True
    # The seat that plays the zombies, or could on this turn.
    zombies_side: int | None = None
    doomed: tuple[int, ...] = ()
    can_tell: bool = True
    can_call_off: bool = False
    setting: str = ""
    # Words such as "chef" that stand for a seat's character after "the".
    trades: Mapping[str, int] = field(default_factory=dict)
    # They have said that what we took for a personal limit is story.
    all_story: bool = False

    @property
    def is_closed(self) -> bool:
        return not CLOSED.isdisjoint(self.asked)

    @property
    def is_choosing(self) -> bool:
        """Whether a choice was asked for, so that the words of one are unlikely to be story."""
        return self.is_closed or not (self.asked or self.can_tell)

    @property
    def wants_writing(self) -> bool:
        return not WRITINGS.isdisjoint(self.asked)

    @property
    def player(self) -> str:
        return self.names.all[self.me - 1].player

    @property
    def players(self) -> str:
        return " ".join(each.player for each in self.names.all)


@dataclass(frozen=True)
class Sense:
    """What a reply means. All text in it is the sender's own, word for word."""

    meaning: Meaning
    who: int | None = None
    steps: int = 1
    # Date words for `times.read_date`, with AWAY, PAUSE and EXTEND.
    when: str = ""
    # Fiction, or a character's description.
    story: str = ""
    talk: str = ""
    # The talk stood below the story, and so is posted after it.
    talk_follows: bool = False
    # With CHALLENGE; empty if the story stands as the stakes.
    stakes: str = ""
    # A character's name, or with PUBLIC_YES the name to credit.
    name: str = ""
    # What their character is to be called from now on. It can come with any meaning.
    new_name: str = ""
    # The subject of a personal limit. It can come with any meaning.
    limit: str = ""
    # What we took for a limit reads like story. All of the reply is then held.
    limit_may_be_story: bool = False
    # Words that the table must not see, such as the sentence that named a limit.
    private: str = ""
    topics: tuple[Topic, ...] = ()
    doubt: Doubt | None = None
    # With WHOM and CONFIRM, the move that was probably meant.
    move: Meaning | None = None
    # A second move, made after the first.
    then: Meaning | None = None
    # The code of the language that they want our mails in. It can come with any meaning.
    language: str = ""
    # With a framing that says who alone is in the scene.
    present: tuple[int, ...] = ()
    # With a framing that names its scene.
    title: str = ""
    # With DECLINE: they also want no more mail.
    no_mail: bool = False
