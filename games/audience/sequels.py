"""A series of films, as far as one reader may know of it."""

import re
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from games.audience.masking import masked
from games.door.names import Name
from games.lexicon.text import join
from games.models import Game, Seat
from games.models.film import LONGEST_TITLE
from games.rules.state import Status

NUMBERED = re.compile(r"(.*\S) (\d{1,3})")
# A page of a series needs no more of its other films than this.
FILMS = Game.objects.only(
    "slug", "title", "prequel", "agreed_at", "barred", "finished_at", "began_at_event"
)


@dataclass(frozen=True)
class Instalment:
    title: str
    path: str
    earlier: bool


def living_sequel(game: Game) -> Game | None:
    """Returns the film's sequel, unless that was called off or everyone has declined it."""
    sequel = Game.objects.filter(prequel=game).first()
    if sequel is None or sequel.state.cancelled:
        return None
    awaited = any(seat.player and not seat.has_left for seat in sequel.seated())
    return sequel if awaited or sequel.began_at_event else None


def next_title(game: Game) -> str:
    """Returns "Last Orders 2", and after that "Last Orders 3". "Route 66" is no 66th part."""
    name, number = game.title, 2
    if game.prequel_id and (numbered := NUMBERED.fullmatch(game.title)):
        name, number = numbered[1], int(numbered[2]) + 1
    suffix = f" {number}"
    return name[: LONGEST_TITLE - len(suffix)].rstrip() + suffix


def borrowed_words(game: Game) -> str:
    """Warns a sequel's players if its title or setting is still that of a private film."""
    prequel = Game.objects.filter(pk=game.prequel_id).first() if game.prequel_id else None
    if prequel is None or prequel.public:
        return ""
    if game.title != next_title(prequel) and not (game.setting and game.setting == prequel.setting):
        return ""
    warning = _(
        "The sequel has its title or setting from a private film, and whoever may read the sequel "
        "sees both."
    )
    remedy = "" if game.finished_at else _("The host can change them until it ends.")
    return join(warning, remedy, between=" ")


def called(seat: Seat) -> str:
    """Returns what the table calls a player of the film before, which is never their address."""
    name = Name.of(seat)
    return name.player or _("the player of {character}").format(character=name)


def series(game: Game, player_id: int | None = None) -> list[Instalment]:
    """Returns the other films of the series that are public, or in which this player sits."""
    earlier, later = [], []
    film: Game | None = game
    while film and film.prequel_id and (film := FILMS.filter(pk=film.prequel_id).first()):
        earlier.append(film)
    film = game
    while film and film.finished_at and (film := FILMS.filter(prequel=film).first()):
        later.append(film)
    found = (_instalment(each, each in earlier, player_id) for each in [*earlier[::-1], *later])
    return [each for each in found if each]


def seat_in(game: Game, player_id: int | None) -> Seat | None:
    seat = game.seats.current().filter(player=player_id).first() if player_id else None
    return seat if seat and not seat.has_left else None


def has_declined(sequel: Game, player_id: int | None) -> bool:
    """Whether they gave up their seat themselves, and the film has yet to begin."""
    seat = sequel.seats.filter(player=player_id or 0).order_by("pk").last()
    gave_up = seat is not None and seat.has_left and not seat.parting
    return gave_up and sequel.status == Status.CASTING


def _instalment(game: Game, earlier: bool, player_id: int | None) -> Instalment | None:
    if game.finished_at and not game.began_at_event:
        return None
    if seat_in(game, player_id):
        path = reverse("story" if game.finished_at else "film", args=[game.slug])
        return Instalment(game.title, path, earlier)
    return Instalment(masked(game.title), game.public_path, earlier) if game.public else None
