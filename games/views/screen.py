"""Everything that the film page shows to one player."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from urllib.parse import urlencode

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language

from games.actions import drafts
from games.audience.ahead import orders_question
from games.audience.cast import Billing, cast_list, has_room
from games.audience.consent import is_asked
from games.audience.film import Film, Member
from games.audience.lobby import Lobby
from games.audience.paging import LONGEST_PAGE, Window
from games.audience.rescues import doomed_anew
from games.audience.seat import Question, SeatView
from games.audience.thread import Entry, thread
from games.audience.undoing import Undoable, undoable
from games.audience.unread import Bookmark, Unread, unread_in
from games.door.options import fields_of
from games.door.sequels import Survivor, survivor_of
from games.language.held import as_table_talk, has_private_part
from games.lexicon.verbs import Verb
from games.models import Draft, Event, Game, Seat, Wait
from games.models.film import AT_THE_TABLE
from games.models.posts import LONGEST_POST
from games.rules.state import Status
from games.views import board, buttons
from games.views.parts import digest
from games.views.typed import sign
from zombiecinema.selects import Select

# The page needs only these, and every further column costs time on each request.
SEATS = Select(
    Seat,
    "player",
    "sheet",
    player=("mail", "is_active", "name", "email", "bounces"),
    sheet=("status", "html"),
)
WAITS = Select(Wait, wait=("game", "seat", "kind", "about", "deadline"))
DRAFTS = Select(Draft)


@dataclass(frozen=True)
class Held:
    pk: int
    text: str
    reason: str
    # A scene's title, or a character's name.
    title: str = ""
    can_be_talk: bool = False
    put_aside: bool = False
    # Words that were written ahead for a moment that never came.
    is_moot: bool = False

    @classmethod
    def of(cls, draft: Draft) -> "Held":
        fields, aside = fields_of(draft), draft.code == Draft.Code.PUT_ASIDE
        talk = (
            len(draft.text) <= LONGEST_POST
            and not has_private_part(draft.text)
            and bool(as_table_talk(draft.text))
        )
        title, moot = fields.title or fields.name, draft.option == "narrate" and not draft.moment
        moot &= draft.code == Draft.Code.UNUSED
        return cls(draft.pk, draft.excerpt, draft.why, title, talk, aside, moot)


def open_waits(game: Game) -> list[Wait]:
    return WAITS.where("game_id = %s", game.pk)


def version(game: Game, clocks: list[Wait]) -> str:
    """Changes when the page would. Clocks start without any event."""
    return digest(game.last_event, game.edits, sorted((c.pk, str(c.deadline)) for c in clocks))


class Screen:
    def __init__(self, request: HttpRequest, seat: Seat, wanted: str = "") -> None:
        self._seat, self._game = seat, seat.game
        self._seats = self._seated()
        self._wanted = wanted
        self._clocks = open_waits(self._game)
        self.film = Film(self._game, self._seats, clocks=self._clocks)
        self.me = self.film.member(seat.number)
        self.home = self._game.get_absolute_url()
        self.zone = timezone.get_current_timezone()
        desk = getattr(seat, "desk", None)
        self.bookmark = Bookmark(desk.read_up_to, desk.read_event) if desk else Bookmark()
        self.last_event = self._game.last_event
        self.seat_id = seat.pk
        self.window = Window.starting(self.bookmark.post + 1, self._game.state.posts)
        self.casting = self.film.status is Status.CASTING
        self.paused = self.film.status is Status.PAUSED
        self.public = self._game.public
        self.finished = self.film.status is Status.FINISHED

    def _seated(self) -> list[Seat]:
        game, clause = self._game, f"{AT_THE_TABLE} ORDER BY seat.number"
        found = game.seated_unlocked(lambda: game.own(SEATS.where(clause, game.pk)))
        if self._seat not in found:
            raise Http404
        self._seat.number = found.index(self._seat) + 1
        return found

    @cached_property
    def view(self) -> SeatView:
        return SeatView(self._game, self.film, self._seat)

    @cached_property
    def version(self) -> str:
        return version(self._game, self._clocks)

    @cached_property
    def stamp(self) -> str:
        """All that the page's parts depend on, apart from the window and what was typed."""
        return digest(self.footing, self.version)

    @cached_property
    def footing(self) -> str:
        """The same without posts and clocks, so that it outlasts a story post."""
        game = self._game
        # A free seat's listing changes with no event.
        film = (game.slug, game.edits, game.pace, game.public, self.free_seats and self.version)
        state = game.stored_state | {"posts": 0}
        players = [
            (seat.pk, seat.by_link, seat.player and seat.player.email) for seat in self._seats
        ]
        reader = (self._seat.pk, get_language(), self.zone, self._wanted)
        return digest(film, state, self.film.members, players, reader)

    @cached_property
    def _events(self) -> list[Event]:
        return self.window.events(self._game, lead_in=True)

    @cached_property
    def entries(self) -> list[Entry]:
        return thread(self.film, self._events)

    @cached_property
    def unread(self) -> Unread:
        return unread_in(self.window, self.entries, self.bookmark, self._seat)

    @cached_property
    def undoable(self) -> Undoable | None:
        return undoable(self._game, self._seat, self._events)

    @property
    def undo_after(self) -> int | None:
        """The entry that the Undo button stands under: its message's post, or else its caption."""
        if not (message := self.undoable):
            return None
        entries = [entry for entry in self.entries if entry.number <= message.last_event]
        posts = [entry for entry in entries if entry.post and entry.post.number == message.post]
        return next((entry.number for entry in reversed(posts or entries)), None)

    @cached_property
    def moment(self) -> str:
        return sign(self.view.moment, self._seat)

    @property
    def live_url(self) -> str:
        window = self.window
        query = {
            "version": self.version,
            "first": window.first,
            "last": window.last if window.later else window.first + LONGEST_PAGE - 1,
            "read": self.bookmark.post,
            "read_event": self.bookmark.event,
        }
        return f"{reverse('film_live', args=[self._game.slug])}?{urlencode(query)}"

    @cached_property
    def questions(self) -> list[tuple[Question, datetime | None]]:
        due = {(d.kind, d.about): d.deadline for d in self.film.debts if d.member == self.me}
        asked = [] if self.paused else self.view.questions
        return [(each, due.get((each.wait.kind, each.wait.about))) for each in asked]

    @property
    def undone_rescues(self) -> list[str]:
        state = self._game.state
        if not state.doomed or self.window.later:
            return []
        return list(doomed_anew(self.film, state, self.entries).values())

    @property
    def asks_consent(self) -> bool:
        return is_asked(self._game, self.film, self._seat)

    @property
    def awaited(self) -> str:
        return self.film.names.listed({debt.member.seat for debt in self.film.debts})

    @cached_property
    def buttons(self) -> buttons.Buttons:
        return buttons.arrange(self.view, self._wanted)

    @cached_property
    def can(self) -> set[Verb]:
        return {offer.verb for offer in self.view.offers}

    @property
    def orders(self) -> list[tuple[str, str]]:
        return buttons.orders(self.film, self.view)

    @property
    def orders_question(self) -> str:
        """The question that offers standing orders, to a player who has cast and has none."""
        return orders_question() if self.casting and self.me.cast and not self.view.orders else ""

    @property
    def picture(self) -> board.Picture:
        return board.draw(self.film)

    @property
    def cast(self) -> list[Billing]:
        return cast_list(self.film, self._seats, self.me)

    @property
    def frameable(self) -> list[Member]:
        return [self.film.member(seat) for seat in self.view.frameable]

    @property
    def citable(self) -> list[tuple[int, str]]:
        return [(space, self.film.caption(space)) for space in range(self.film.zombies + 1)]

    @cached_property
    def held(self) -> list[Held]:
        return [Held.of(draft) for draft in DRAFTS.where("seat_id = %s ORDER BY id", self._seat.pk)]

    @cached_property
    def lobby(self) -> Lobby:
        return Lobby(self._game, self.film, self._seats, self._seat)

    @cached_property
    def survivor(self) -> Survivor | None:
        return survivor_of(self._game, self._seat.player_id)

    @property
    def may_have_sequel(self) -> bool:
        return not (self._game.practice or self._game.sample)

    @property
    def held_warning(self) -> str:
        return drafts.warning(len(self.held))

    @property
    def has_put_aside(self) -> bool:
        return any(held.put_aside for held in self.held)

    @property
    def has_room(self) -> bool:
        return has_room(self.film)

    @property
    def free_seats(self) -> list[Member]:
        return [] if self.casting else [member for member in self.film.members if member.free]

    @property
    def join_url(self) -> str:
        if not (self.me.hosts and self.has_room):
            return ""
        return self._game.join_url
