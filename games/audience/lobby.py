"""How each seat stands until its player has joined, and whether the film has enough of them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.audience.film import Film, Member
from games.door.hosting import proposed_settings
from games.models import Game, Letter, Post, Seat
from games.rules.state import FEWEST_PLAYERS, Status
from zombiecinema.mailroom.models import OutgoingMail


class Stage(StrEnum):
    KEPT = auto()
    SENDING = auto()
    DELAYED = auto()
    UNDELIVERED = auto()
    INVITED = auto()
    JOINED = auto()
    CAST = auto()
    DECLINED = auto()
    LEFT = auto()
    CLEARED = auto()


STAGES = {
    Stage.KEPT: gettext_lazy("kept for the link"),
    Stage.SENDING: gettext_lazy("invitation on its way"),
    Stage.DELAYED: gettext_lazy("not delivered yet"),
    Stage.UNDELIVERED: gettext_lazy("not delivered"),
    Stage.INVITED: gettext_lazy("invited"),
    Stage.JOINED: gettext_lazy("joined, no character yet"),
    Stage.CAST: gettext_lazy("ready"),
    Stage.DECLINED: gettext_lazy("declined"),
    Stage.LEFT: gettext_lazy("left"),
    Stage.CLEARED: gettext_lazy("free"),
}
UNANSWERED = (Stage.SENDING, Stage.DELAYED, Stage.UNDELIVERED, Stage.INVITED)
GONE = (Stage.DECLINED, Stage.LEFT, Stage.CLEARED)


@dataclass(frozen=True)
class Place:
    """One seat, as one reader may see it."""

    member: Member
    row: int
    stage: Stage
    # Only for the reader who typed it, and only until there is a character.
    address: str

    @property
    def name(self) -> str:
        member = self.member
        if self.stage not in (Stage.KEPT, Stage.CLEARED):
            if self.unanswered and self.address:
                return self.address
            if member.player and member.character and self.stage is Stage.CAST:
                return f"{member.character} ({member.player})"
            if name := member.player or self.address or (member.cast and member.name):
                return name
        return self.numbered

    @property
    def numbered(self) -> str:
        return _("Seat {number}").format(number=self.member.seat)

    @property
    def state(self) -> str:
        return str(STAGES[self.stage])

    @property
    def unanswered(self) -> bool:
        return self.stage in UNANSWERED

    @property
    def gone(self) -> bool:
        return self.stage in GONE


class Lobby:
    """The seats and the proposed settings, as one player sees them."""

    def __init__(self, game: Game, film: Film, seats: list[Seat], reader: Seat) -> None:
        self._game, self._film = game, film
        self.casting = film.status is Status.CASTING
        self.places = places(film, seats, reader.player_id)
        self.shortage = shortage(film, self.places)
        self.has_host = any(member.hosts for member in film.members)
        self._others = [p for p in self.places if p.row != reader.pk and not p.gone]

    @property
    def changeable(self) -> list[Place]:
        """The seats that the host can still clear."""
        return [place for place in self._others if self.casting or place.unanswered]

    @property
    def heirs(self) -> list[Place]:
        joined = (place for place in self._others if place.stage in (Stage.JOINED, Stage.CAST))
        return [place for place in joined if not place.member.away]

    @property
    def last_awaited(self) -> Place | None:
        """The one seat without which the film would begin at once."""
        seated = [place for place in self.places if not place.gone]
        uncast = [place for place in seated if not place.member.cast]
        return uncast[0] if len(uncast) == 1 and len(seated) > FEWEST_PLAYERS else None

    @property
    def left_out(self) -> str:
        """Who would lose their seat if the film began now."""
        uncast = (p for p in self._others if p.stage not in (Stage.CAST, Stage.KEPT))
        return get_text_list([place.name for place in uncast], _("and"))

    @property
    def proposals(self) -> list[tuple[str, Post]]:
        """Each proposed setting, with whose it is."""
        posts = proposed_settings(self._game) if self.casting else []
        names = ((self._film.name_of(post.seat), post) for post in posts)
        return [(name.player or str(name), post) for name, post in names]


def places(film: Film, seats: list[Seat], reader_id: int | None) -> list[Place]:
    """Returns every seat's place. `reader_id` is the player who looks."""
    pairs = list(zip(film.members, seats, strict=True))
    awaited = [seat for member, seat in pairs if _is_awaited(film, member, seat)]
    mailed = _fates_of_mail(awaited)
    found = []
    for member, seat in pairs:
        if seat in awaited:
            assert seat.player
            stage = mailed.get(seat.pk, Stage.SENDING)
            if stage is Stage.SENDING and not seat.player.gets_mail:
                stage = Stage.UNDELIVERED
        else:
            stage = _stage(member, seat)
        shown = stage in (*UNANSWERED, Stage.JOINED, Stage.DECLINED)
        found.append(Place(member, seat.pk, stage, seat.address_for(reader_id) * shown))
    return found


def shortage(film: Film, table: list[Place]) -> str:
    """Says how many players the film lacks, counting all who may yet come. Empty if none."""
    lacking = FEWEST_PLAYERS - sum(not (p.gone or p.stage is Stage.UNDELIVERED) for p in table)
    if film.status is not Status.CASTING or lacking <= 0:
        return ""
    line = ngettext(
        "This film is {count} player short: it takes three to begin.",
        "This film is {count} players short: it takes three to begin.",
        lacking,
    )
    return line.format(count=lacking)


def _is_awaited(film: Film, member: Member, seat: Seat) -> bool:
    if film.status is Status.CASTING:
        return not (member.empty or member.quit or member.cast or seat.joined)
    return member.offered


def _stage(member: Member, seat: Seat) -> Stage:
    if member.quit:
        if seat.parting or member.empty:
            return Stage.CLEARED
        return Stage.LEFT if seat.joined else Stage.DECLINED
    if member.empty:
        return Stage.KEPT
    return Stage.CAST if member.cast else Stage.JOINED


def _fates_of_mail(seats: list[Seat]) -> dict[int, Stage]:
    """Returns by seat what became of its letters. One that has arrived is enough."""
    fates: dict[int, Stage] = {}
    letters = Letter.objects.filter(seat__in=seats).exclude(mail=None).order_by("pk")
    for seat, status, refusals in letters.values_list("seat", "mail__status", "mail__refusals"):
        if status in (OutgoingMail.Status.SENT, OutgoingMail.Status.LOCAL):
            fates[seat] = Stage.INVITED
        elif status == OutgoingMail.Status.WAITING:
            fates.setdefault(seat, Stage.DELAYED if refusals else Stage.SENDING)
        elif fates.get(seat) is not Stage.INVITED:
            fates[seat] = Stage.UNDELIVERED
    return fates
