"""The moment that a mail or a page showed. A reply belongs to it, however late it comes."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from games.rules.narration import TELLINGS
from games.rules.state import Owed, State, Wait
from games.rules.waits import owed_by

COUNTERS = ("turn", "framing", "challenge", "board")


class MatterKind(StrEnum):
    """What a yes would do, to a question about strangers."""

    ADMIT = auto()
    AGREE = auto()
    RELIST = auto()
    REMOVE = auto()


@dataclass(frozen=True)
class Matter:
    """A yes-or-no question about strangers, with the request's or the seat's row if it has one."""

    kind: MatterKind
    row: int = 0


@dataclass(frozen=True)
class Asking:
    """A question that we asked back: the doubt, and the seat and the move that it was about."""

    doubt: str
    about: int | None = None
    move: str | None = None
    # Each is a label and the reply that it sends, which is empty for "none of these".
    choices: tuple[tuple[str, str], ...] = ()
    # The name that fitted nobody.
    typed: str = ""
    matter: Matter | None = None


@dataclass(frozen=True)
class Moment:
    turn: int = 0
    framing: int = 0
    challenge: int = 0
    board: int = 0
    asked: tuple[Wait, ...] = ()
    # They were away, or had yet to take their seat.
    away: bool = False
    # What the mail itself was about: a held message, or a question that wants a yes.
    draft: int | None = None
    quitting: bool = False
    stranger: int | None = None
    # It raised the question whether anyone may read the film.
    publishing: bool = False
    asking: Asking | None = None
    # It asked about a secret link, and about nothing else.
    sharing: bool = False
    # It listed cuts to their posts, so a reply in plain words is first of all about those.
    cuts: bool = False
    # It had other news of a public film, so a bare yes or no is about that.
    other_news: bool = False
    # It offered standing orders, and asked nothing else.
    orders: bool = False
    # It asked whether story text may go to the chat channel, and about nothing else.
    chat: bool = False

    @classmethod
    def of(cls, state: State, seat: int) -> "Moment":
        return cls(
            turn=state.turn,
            framing=state.scene.framing if state.scene else 0,
            challenge=state.challenges,
            board=state.board_changes,
            asked=tuple(owed_by(state, seat)),
            away=state.seat(seat).away,
        )

    @property
    def out_of_character(self) -> bool:
        """Whether the mail spoke to the player about themselves, so a short reply is no story."""
        return self.away or self.quitting or self.stranger is not None

    @property
    def asks_only_consent(self) -> bool:
        """Whether a plain yes or no can only be about publishing."""
        others = self.asked or self.draft or self.quitting or self.stranger or self.asking
        return self.publishing and not others

    def asks(self, *kinds: Owed) -> list[Wait]:
        return [wait for wait in self.asked if wait.kind in kinds]

    def gap_in(self, state: State, seat: int) -> int | None:
        """Returns the gap that silence left where this moment asked the seat for a narration."""
        kinds = {TELLINGS[wait.kind] for wait in self.asks(*TELLINGS)}
        for gap in state.gaps:
            if seat in gap.seats and gap.kind in kinds and gap.turn == self.turn:
                return gap.post
        return None

    def after(self, before: "Moment", now: "Moment") -> "Moment":
        """Returns this moment with what its own message has brought about since."""
        changed = {n: getattr(now, n) for n in COUNTERS if getattr(now, n) != getattr(before, n)}
        opened = tuple(wait for wait in now.asked if wait not in before.asked)
        answered = set(before.asked) - set(now.asked)
        kept = tuple(wait for wait in self.asked if wait not in answered)
        return replace(self, asked=kept + opened, **changed)
