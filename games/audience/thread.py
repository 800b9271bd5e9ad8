"""The thread: posts, and captions for what happened between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import box
from games.audience.captions import caption, gap_caption
from games.audience.film import Film, Member
from games.audience.masking import masked_html
from games.audience.prose import text_of
from games.models import Event, Game, Post
from games.rules import events as e
from games.rules.commands import Told
from games.rules.state import Kind, Side
from zombiecinema.accounts.models import Player

KINDS = {
    Kind.CHARACTER: _("Character"),
    Kind.FRAME: _("Scene"),
    Kind.STORY: _("Story"),
    Kind.CHALLENGE: _("Stakes"),
    Kind.NARRATION: _("Narration"),
    Kind.SACRIFICE: _("Sacrifice"),
    Kind.EXIT: _("Exit"),
    Kind.FINALE: _("Finale"),
    Kind.CREDITS: _("Credits"),
    Kind.TALK: _("Table talk"),
}
# A post shows only its player's name, and their other columns would be read for each post.
UNSHOWN = [
    f"post__seat__player__{f.name}" for f in Player._meta.fields if f.name not in ("id", "name")
]
STATUSES: dict[str, object] = {
    Post.Status.GAP: _("automatic"),
    Post.Status.STRUCK: _("struck"),
    Post.Status.WITHDRAWN: _("withdrawn"),
    Post.Status.HIDDEN: _("hidden"),
}
STANDS = (Post.Status.STANDING, Post.Status.GAP)
# The status, in the book alone, of a post that the final cut left nothing of.
CUT = "cut"


@dataclass(frozen=True)
class Shown:
    """A post. A gap's text is its automatic caption, and a hidden post has none.

    For the public, no post has any words unless it stands.
    """

    number: int
    kind: Kind
    status: str
    seat: int | None
    # Which player's time in that seat, to tell an author from their successor.
    seat_id: int
    colour: str
    colour_name: str
    author: str
    player: str
    title: str
    text: str
    html: SafeString
    cites: int | None
    overruled_by: int | None
    edited: bool
    by_mail: bool
    told: Told

    @property
    def paint(self) -> str:
        return box.PAINT[self.colour]

    @property
    def byline(self) -> str:
        """Whose voice it is: table talk is the player's own, and all else their character's."""
        return (self.is_talk and self.player) or self.author

    @property
    def kind_name(self) -> str:
        return str(KINDS[self.kind])

    @property
    def notes(self) -> list[str]:
        notes = [str(STATUSES[self.status])] if self.status in STATUSES else []
        if self.cites is not None:
            notes.append(gettext("cites space {space}").format(space=self.cites))
        if self.overruled_by:
            notes.append(gettext("overruled by post {post}").format(post=self.overruled_by))
        return notes

    @property
    def is_talk(self) -> bool:
        return self.kind is Kind.TALK

    @property
    def is_gap(self) -> bool:
        return self.status == Post.Status.GAP

    @property
    def stands(self) -> bool:
        return self.status in STANDS


@dataclass(frozen=True)
class ShownDie:
    owner: Member
    roller: Member
    side: Side
    value: int
    highest: bool


@dataclass(frozen=True)
class Entry:
    number: int
    at: datetime
    event: e.Event
    caption: str = ""
    post: Shown | None = None
    dice: tuple[ShownDie, ...] = ()


def events_of(game: Game) -> QuerySet[Event]:
    """The film's events in order, to be sliced or filtered for `thread`."""
    return game.events.select_related("post__seat__player").defer(*UNSHOWN).order_by("number")


def all_events_of(game: Game) -> list[Event]:
    """The events up to the film as it was read. Their posts share their seats, to save memory."""
    rows = game.events.filter(number__lte=game.last_event).select_related("post")
    found = list(rows.order_by("number"))
    seats = game.seats.select_related("player").in_bulk()
    for row in found:
        if row.post:
            row.post.seat = seats[row.post.seat_id]
    return found


def thread(film: Film, rows: Iterable[Event]) -> list[Entry]:
    return list(_entries(film, rows))


def shown(film: Film, post: Post) -> Shown:
    seat, kind = post.seat, Kind(post.kind)
    status, text, title, html = post.status, post.text, post.title, post.html
    name = film.name_of(seat)
    if film.cuts and status in STANDS and kind is not Kind.TALK:
        title, html = film.cuts.title(post), film.cuts.html(post)
        if html != post.html:
            text = text_of(html).strip()
        if film.cuts.drops(post) or (post.html and not html):
            status = CUT
    elif film.public:
        text = title = html = ""
    if film.public:
        text, title, html = film.shown(text), film.shown(title), masked_html(html)
    if status == Post.Status.GAP:
        text = gap_caption(film, seat.number, kind, post.conflict())
    return Shown(
        number=post.number,
        kind=kind,
        status=status,
        seat=seat.number or None,
        seat_id=seat.pk,
        colour=seat.colour,
        colour_name=str(box.COLOURS[seat.colour]),
        author=str(name),
        player=name.player,
        title=title,
        text=text,
        # Sanitised when it was saved.
        html=mark_safe(html),
        cites=post.cites,
        overruled_by=post.overruled_by,
        edited=post.edited_at is not None,
        by_mail=post.mail_id is not None,
        told=post.told,
    )


def _entries(film: Film, rows: Iterable[Event]) -> Iterator[Entry]:
    loaded = [(row, row.load()) for row in rows]
    undone = {n for _row, event in loaded if isinstance(event, e.Undone) for n in event.events}
    for row, event in loaded:
        if row.post:
            if not (film.public and row.post.kind == Kind.TALK):
                yield Entry(row.number, row.at, event, post=shown(film, row.post))
        elif row.number < film.began_at_event:
            continue  # Its seat numbers are those from before the film began (R6).
        elif row.number not in undone and (line := caption(film, event, row.number)):
            yield Entry(row.number, row.at, event, line, dice=_dice(film, event))


def _dice(film: Film, event: e.Event) -> tuple[ShownDie, ...]:
    if not isinstance(event, e.Rolled):
        return ()
    best = max(die.value for die in event.dice)
    in_order = sorted(event.dice, key=lambda die: (die.side is Side.CHALLENGED, die.rolled_by))
    rivals = {Side.CHALLENGER: event.challenger, Side.CHALLENGED: event.challenged}
    zombies = rivals[event.zombies] if event.zombies else None
    return tuple(
        ShownDie(
            film.roller(die.seat, die.seat == zombies),
            film.roller(die.rolled_by, die.rolled_by == zombies),
            die.side,
            die.value,
            die.value == best,
        )
        for die in in_order
    )
