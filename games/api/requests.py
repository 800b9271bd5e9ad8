"""What a program may send. The descriptions here are the OpenAPI document's."""

from datetime import datetime
from typing import Annotated, Literal

from django.utils import timezone
from ninja import Field, HeaderEx, P, Schema

from games.door.options import Fields
from games.language.length import LONGEST_MESSAGE
from games.lexicon.text import normalise, one_line
from games.models.posts import LONGEST_POST
from games.rules.state import MOST_PLAYERS
from games.views.typed import LONGEST_LINE
from zombiecinema.mailroom import keys

LONGEST_OPTION = 60

Number = Annotated[int, Field(ge=0, le=999_999_999)]
Seats = Annotated[list[Number], Field(max_length=MOST_PLAYERS)]
Lines = Annotated[list[str], Field(max_length=200)]
ABOUT_THE_KEY = (
    "Any string that is new for each request, such as a UUID. If you send the request again with "
    "the same key within a week, it counts once and you get the first answer."
)
IdempotencyKey = HeaderEx[
    str, P(alias="Idempotency-Key", max_length=255, description=ABOUT_THE_KEY)
]


def clean(text: str | None) -> str:
    """Returns text that can be stored and has none of our keys. What is cut is too long anyway."""
    return keys.scrub(normalise((text or "")[: 2 * LONGEST_MESSAGE])).strip()


def line(text: str | None) -> str:
    return one_line(clean((text or "")[:LONGEST_LINE]))


class Request(Schema):
    # A misspelt field must not be dropped in silence.
    model_config = {"extra": "forbid"}


class Move(Request):
    moment: str = Field(description="The film's `moment`, from when you chose this move.")
    option: str = Field(
        description="The `id` of one of the film's `options`, or of a post's. Standing orders are "
        "always open: `order-accept`, `order-backdown`, `order-pass`, `order-support:SEAT`, "
        "`order-norescue`, `order-consent` and `order-clear`.",
        examples=["story"],
    )
    text: str | None = Field(
        None,
        description=f"Markdown, up to {LONGEST_POST} characters. It is posted as it stands, and "
        "never read for commands. Words that the option does not take are held for you.",
    )
    name: str | None = Field(
        None,
        description="For `character`: its name. Without one, a name that heads `text` is taken.",
    )
    title: str | None = Field(None, description="For `frame` and `next`: the scene's title.")
    present: Seats | None = Field(
        None, description="For `frame`: the seats that are in the scene, if not all."
    )
    peril: Seats = Field([], description="For `frame`: the seats that start in peril.")
    cites: Number | None = Field(
        None, description="For `frame` and `story`: the space of the board that the text rests on."
    )
    until: datetime | None = Field(
        None, description="For `pause` and `away`: when it ends. Without a zone, in yours."
    )

    def chosen(self) -> str:
        return line(self.option)[:LONGEST_OPTION]

    def as_fields(self) -> Fields:
        present = None if self.present is None else tuple(self.present)
        words = clean(self.text), line(self.name), line(self.title)
        return Fields(*words, present, tuple(self.peril), self.cites)

    def end(self) -> datetime | None:
        if self.until and timezone.is_naive(self.until):
            return timezone.make_aware(self.until)
        return self.until


class Deck(Request):
    """Cards of your own, at least six in each suit."""

    nature: Lines
    place: Lines
    stake: Lines


class NewFilm(Request):
    title: str = Field(examples=["Last Orders"])
    addresses: list[str] = Field(
        [],
        max_length=MOST_PLAYERS,
        description="Whom to invite by mail, as seats 2, 3 and so on. You host, in seat 1, and"
        " your own address does not count.",
        examples=[["bob@example.com", "zoe@example.com"]],
    )
    open_seats: int = Field(
        0,
        ge=0,
        lt=MOST_PLAYERS,
        description="Seats kept for whoever follows the `join_url`. A film has 3 to 6 in all.",
    )
    setting: str = Field("", description="Where and when.")
    opening: str = Field("", description="Something for the first scene to start from.")
    pace: str = Field("24h", description="The time for each move, such as `30m`, `24h` or `3d`.")
    board: Literal["standard", "short"] = Field(
        "standard", description="The short board makes a film about a third shorter."
    )
    starter: int = Field(1, ge=1, le=MOST_PLAYERS, description="The seat with the first turn.")
    house_rules: list[Literal["opening_advance", "backing_down_loses"]] = []
    language: str = Field(
        "", description="Of the invitations to those who are new here: `en` or `de`. Else yours."
    )
    own_name: str = Field("", description="Your name for the invitations, if you have none yet.")
    captions: Lines = Field([], description="Your own, one for each space of the board from 0.")
    cards: Deck | None = None
