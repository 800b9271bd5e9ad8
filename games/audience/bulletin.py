"""What a table's chat channel may hear. It is an allow-list, since others may read the channel."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.audience.chat import StoryConsent
from games.audience.film import OWED, Film
from games.audience.masking import masked
from games.audience.prose import text_of
from games.audience.thread import Entry, events_of, thread
from games.lexicon.text import join, one_line
from games.models import Game, Post, Seat, Wait
from games.rules import events as e
from games.rules.state import Kind, Owed

HEADLINES = (e.FilmBegan, e.Challenged, e.Rolled, e.WonWithoutDice, e.Sacrificed, e.Exited)
# After an outage, what is older is left to the site.
MOST_EVENTS = 200
LONGEST_NAME = 30


@dataclass(frozen=True)
class Item:
    """One line of news, and for a post its words."""

    line: str
    story: str = ""


@dataclass(frozen=True)
class Turn:
    """Whose move it is, for what, and until when."""

    seat: Seat
    who: str
    what: str
    deadline: datetime | None


def news(game: Game, after: int) -> list[Item]:
    """Returns what has happened since that event. It is the public's view, which has no secrets."""
    consent = StoryConsent.of(game)
    film = Film(game, public=True)
    window = range(max(after, game.last_event - MOST_EVENTS) + 1, game.last_event + 1)
    rows = list(events_of(game).filter(number__gte=window.start, number__lt=window.stop))
    entries = {entry.number: entry for entry in thread(film, rows)}
    items = []
    for row in rows:
        event, entry = row.load(), entries.get(row.number)
        if entry and entry.post:
            if consent.covers(row.number, entry.post.seat_id):
                items += _story(entry)
        elif entry and isinstance(event, HEADLINES):
            items.append(Item(join(_dice(entry), entry.caption, between=" ")))
        else:
            items += map(Item, _milestone(game, film, event))
    return items


def turns(game: Game, waits: Collection[Wait]) -> list[Turn]:
    """Returns one turn for each seat that these waits are for."""
    film = Film(game, public=True)
    found = []
    for seat in game.seated():
        if theirs := [wait for wait in waits if wait.seat_id == seat.pk]:
            # That a post was struck is the table's own business.
            owed = {str(OWED[Owed(wait.kind)]) for wait in theirs if wait.kind != Owed.REWRITE}
            deadline = min((wait.deadline for wait in theirs if wait.deadline), default=None)
            found.append(Turn(seat, _who(film, seat), ", ".join(sorted(owed)), deadline))
    return found


def _story(entry: Entry) -> list[Item]:
    post = entry.post
    assert post
    if post.status != Post.Status.STANDING or not (words := text_of(post.html).strip()):
        return []
    title = "" if post.kind is Kind.CHARACTER else post.title
    return [Item(join(post.author, post.kind_name, title, between=" · "), words)]


def _dice(entry: Entry) -> str:
    faces = ", ".join(f"{die.roller.name} {die.value}" for die in entry.dice)
    return faces and _("Dice: {faces}.").format(faces=faces)


def _milestone(game: Game, film: Film, event: e.Event) -> list[str]:
    match event:
        case e.Paused():
            return [_("The film is paused.")]
        case e.Resumed():
            return [_("The pause is over.")]
        case e.Cancelled():
            return [_("The film was called off.")]
        case e.FilmFinished() if not film.cancelled:
            cast = (
                join(_who(film, seat), film.member(seat.number).fate_name, between=": ")
                for seat in game.seated()
            )
            return [_("The End. Starring:"), *(f"• {line}" for line in cast)]
    return []


def _who(film: Film, seat: Seat) -> str:
    """Returns the character with their player. Whoever is only invited goes by their colour."""
    named = seat.player and seat.joined and not seat.has_left
    player = _short(masked(seat.player.name)) if named and seat.player else ""
    character = _short(film.names[seat.number])
    if not seat.character:
        return player or character
    return f"{character} ({player})" if player and player != character else character


def _short(name: str) -> str:
    return Truncator(one_line(name)).chars(LONGEST_NAME)
