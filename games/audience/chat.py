"""A table's chat channel, as its players may know it. Nothing here gives its address away."""

from dataclasses import dataclass

from django.db.models import F
from django.utils.translation import gettext as _

from games.lexicon.text import join
from games.models import Chat, ChatSeat, Delivery, Game, Seat
from games.models.channels import Trouble


@dataclass(frozen=True)
class StoryConsent:
    """Whether story text may go to the channel. Whoever holds a seat now has a say."""

    voters: list[Seat]
    said: dict[int, ChatSeat]

    @classmethod
    def of(cls, game: Game) -> "StoryConsent":
        voters = [seat for seat in game.seated() if seat.player and not seat.has_left]
        return cls(voters, {row.seat_id: row for row in ChatSeat.objects.filter(seat__in=voters)})

    def answer(self, seat: Seat) -> bool | None:
        return self.said[seat.pk].agrees if seat.pk in self.said else None

    @property
    def given(self) -> bool:
        return bool(self.voters) and all(map(self.answer, self.voters))

    @property
    def is_asked_for(self) -> bool:
        """Whether someone wants it, and nobody has said no."""
        answers = [self.answer(seat) for seat in self.voters]
        return True in answers and False not in answers

    def covers(self, event: int, author: int) -> bool:
        """Whether a post may go: one by a present player, made after the last of them agreed."""
        since = max((row.agreed_at_event for row in self.said.values()), default=0)
        return self.given and author in self.said and event > since

    @property
    def sentence(self) -> str:
        if self.given:
            return _("Everyone agrees, so new story posts go to the channel too.")
        line = _("No story text goes to the channel, since not every player has agreed.")
        asked = _("We ask those who have not answered by mail.") * self.is_asked_for
        return join(line, asked, between=" ")


def is_being_tested(game: Game) -> bool:
    tests = Delivery.objects.filter(chat__game=game, kind=Delivery.Kind.TEST)
    return tests.filter(due_at__isnull=False).exists()


def state_of(chat: Chat, testing: bool) -> str:
    """Says whether the channel works."""
    why = Trouble(chat.trouble).label if chat.trouble else ""
    if chat.stopped and not chat.reached_at:
        return _("The test message did not arrive. {why}").format(why=why)
    if chat.stopped:
        return _("We have stopped posting to the channel. {why}").format(why=why)
    if why:
        return _("The last message did not arrive, and we will try again. {why}").format(why=why)
    if testing:
        return _("A test message is on its way.")
    return _("The channel is connected, and our last message arrived.")


def own_part(seat: Seat) -> dict[str, object]:
    """What we hold of a seat's player about the chat, for their data download."""
    said = ChatSeat.objects.filter(seat=seat).values("chat_id", agrees_to_story=F("agrees")).first()
    added = Chat.objects.filter(game=seat.game_id, added_by=seat.player_id or 0)
    return {**(said or {}), "connected": added.values("service", "created_at").first()}
