"""What the API answers. The descriptions here are the OpenAPI document's."""

from datetime import datetime
from typing import Literal

from ninja import Field, Schema

from games.rules.state import Fate, Kind, Owed, Side

FilmStatus = Literal["casting", "playing", "paused", "finished", "cancelled"]
# By an option's id.
FURTHER_FIELDS = {
    "character": ["name"],
    "frame": ["title", "present", "peril", "cites"],
    "next": ["title", "present", "peril"],
    "story": ["cites"],
    "pause": ["until"],
    "away": ["until"],
}


class Refusal(Schema):
    code: str = Field(description="Why, for programs.", examples=["stale"])
    message: str = Field(description="Why, as a sentence in the player's language.")
    held: bool = Field(description="Whether the move's text is kept among the film's `held`.")


def refusals(*statuses: int) -> dict[int, type[Schema]]:
    """Returns the part of a route's responses that says with which statuses it may refuse."""
    return dict.fromkeys(statuses, Refusal)


class Option(Schema):
    id: str = Field(description="Send this as a move's `option`.", examples=["ally:2"])
    verb: str = Field(description="The English command word.", examples=["ally"])
    label: str = Field(description="What its button says.")
    effect: str = Field(description="What it would do.")
    needs_text: bool = Field(description="It is refused without `text`.")
    takes_text: bool = Field(description="Its `text` is used. Else any text is held, unposted.")
    also_takes: list[str] = Field(
        description="Which further fields of a move it uses. All are optional.", examples=[["name"]]
    )
    answers: bool = Field(description="It answers one of your `questions`. These come first.")

    @classmethod
    def aside(cls, id: str, verb: str, label: str, effect: str, text: bool = False) -> "Option":
        """Returns an option that answers no question."""
        return cls(
            id=id,
            verb=verb,
            label=label,
            effect=effect,
            needs_text=text,
            takes_text=text,
            also_takes=FURTHER_FIELDS.get(id, []),
            answers=False,
        )


class Question(Schema):
    kind: Owed
    question: str
    silence: str = Field(description="What happens if you let the deadline pass.")
    deadline: datetime | None = Field(description="Null while no clock runs.")
    options: list[str] = Field(description="The ids of the options that answer it.")


class Wait(Schema):
    seat: int
    kind: Owed
    deadline: datetime | None = Field(description="Null while no clock runs.")


class Member(Schema):
    seat: int
    colour: str
    name: str = Field(description="What the table calls this seat.")
    character: str
    player: str = Field(description="The player's name, if they have given one.")
    cast: bool = Field(description="It has a character.")
    space: int = Field(description="Where its pawn stands.")
    fate: Fate | None
    active: bool = Field(description="It is this seat's turn.")
    in_scene: bool
    has_marker: bool = Field(description="The zombies advance before each of its turns.")
    hosts: bool
    empty: bool = Field(description="It is kept for whoever follows the `join_url`.")
    away: bool
    quit: bool


class Board(Schema):
    zombies: int = Field(description="The zombies' space.")
    escape: int
    captions: list[str] = Field(description="What the zombies may do, by their space.")


class Roller(Schema):
    seat: int
    supporters: list[int]


class Camp(Schema):
    name: str
    rollers: list[Roller] = Field(description="The rival first, then their allies.")
    chance: int = Field(description="Of winning, in percent.")


class Conflict(Schema):
    sealed: bool = Field(description="Until the challenge is accepted, only the rivals show.")
    challenger: Camp
    challenged: Camp
    tie_chance: int


class Held(Schema):
    """Words of yours that were not posted."""

    id: int
    title: str = Field(description="A scene's title, or a character's name.")
    text: str
    option: str = Field(description="What they were sent for, if that is known.")
    why: str


class Ahead(Schema):
    """A move that will be played in your name when its time comes."""

    kind: Owed
    effect: str
    title: str
    text: str


class You(Schema):
    """What the API shows to your seat alone."""

    cards: list[str] = Field(description="Loose prompts for your character.")
    side: str = Field(description="Your choice in the open conflict, as a sentence.")
    orders: list[str] = Field(description="Your standing orders, as sentences.")
    ahead: list[Ahead]


class Film(Schema):
    slug: str
    title: str
    url: str = Field(description="Its page on the site.")
    status: FilmStatus
    seat: int = Field(description="Yours. Seats may close up when the film begins.")
    moment: str = Field(description="Stands for the film as you see it here. Send it with a move.")
    questions: list[Question] = Field(description="What the film waits for from you.")
    options: list[Option] = Field(description="The moves that you can make now.")
    waits: list[Wait] = Field(description="Whom the film waits for.")
    setting: str
    opening: str
    subjects: list[str] = Field(description="What the table has asked to leave out of the story.")
    pace_seconds: int
    house_rules: list[str]
    turn: int
    posts: int = Field(description="The number of the latest post.")
    board: Board
    seats: list[Member]
    conflict: Conflict | None
    you: You
    held: list[Held]
    join_url: str | None = Field(description="For the host's playing token, while there is room.")
    public: bool
    dice_commitment: str = Field(description="The hash of the dice's seed.")
    dice_seed: str | None = Field(description="Null until the film is finished.")


class FilmInBrief(Schema):
    slug: str
    title: str
    url: str
    status: FilmStatus
    seat: int
    your_move: bool
    deadline: datetime | None = Field(description="Your next one, if a clock runs for you.")


class Films(Schema):
    films: list[FilmInBrief] = Field(description="Those that wait for you come first.")


class Created(Schema):
    slug: str
    url: str
    join_url: str = Field(description="Whoever has this link can take a free seat.")


class Played(Schema):
    understood: list[str] = Field(description="What the move did, as sentences.")
    held: bool = Field(description="Whether words were put among the film's `held`, unposted.")


class Post(Schema):
    number: int
    kind: Kind
    status: Literal["standing", "gap", "struck", "withdrawn", "hidden"]
    seat: int | None = Field(description="Null if the film began without its author.")
    author: str
    title: str = Field(description="A scene's title, or a character's name.")
    text: str = Field(description="Markdown. A hidden post has none.")
    html: str = Field(description="Sanitised. A gap has only `text`.")
    cites: int | None
    overruled_by: int | None
    edited: bool


class PostWithOptions(Post):
    options: list[Option] = Field(description="The moves that you can make about it.")


class Die(Schema):
    seat: int = Field(description="Whose die it is.")
    rolled_by: int
    side: Side
    value: int


class Event(Schema):
    """A post, or a caption for what happened between two posts."""

    cursor: str = Field(description="Names this event, and asks for what came after it.")
    kind: str = Field(
        description="An open set: show `post` or `caption` whatever it is.",
        examples=["posted", "scene_framed", "challenged", "rolled", "exited", "film_finished"],
    )
    at: datetime
    caption: str = Field(description="What happened, as sentences. Empty if there is a `post`.")
    post: Post | None
    dice: list[Die]
    about_posts: list[int] = Field(
        description="Earlier posts that it concerns. They may be hidden now: fetch them again."
    )


class Events(Schema):
    events: list[Event] = Field(description="The oldest first.")
    cursor: str = Field(description="Send this as `after` next time.")
    more: bool = Field(description="Whether there is another page already.")


class Hit(Schema):
    post: int | None = Field(description="Null where the title or the setting has the words.")
    excerpt: str


class StoryInBrief(Schema):
    slug: str
    title: str
    url: str
    pitch: str
    finished: bool
    sample: bool = Field(description="It was scripted, and nobody played it.")
    content_notes: list[str]


class Poster(StoryInBrief):
    starring: str
    hits: list[Hit] = Field(description="What a search found, the best first.")


class Shelf(Schema):
    stories: list[Poster]
    page: int
    more: bool


class Role(Schema):
    seat: int
    name: str
    description: str
    players: list[str] = Field(description="Only the names that they gave for the credits.")
    fate: Fate | None


class Passage(Schema):
    """A post, or a caption for what the dice and the board decided."""

    post: int | None
    kind: Kind | None
    author: str
    text: str = Field(description="The post's Markdown, or the caption.")
    html: str = Field(description="Sanitised. A caption has none.")


class Chapter(Schema):
    label: str
    title: str
    passages: list[Passage]


class Story(StoryInBrief):
    setting: str
    cast: list[Role]
    chapters: list[Chapter]


class Index(Schema):
    guide: str
    openapi: str
    films: str
    stories: str
