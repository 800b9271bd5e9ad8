"""Who has a say in whether a film is public. The table sees how many agree, never who."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.sequels import borrowed_words
from games.audience.thread import Shown, shown
from games.lexicon.text import join
from games.models import Cut, Game, Post, Seat
from games.rules.state import Kind, Status
from zombiecinema.accounts.models import Player


@dataclass(frozen=True)
class Tally:
    game: Game
    players: list[Seat]
    # Those who have left, and whose words are still part of the story.
    former: list[Seat]
    # Someone deleted their account without answering, so the public never sees their posts.
    withholds: bool = False

    @property
    def voters(self) -> list[Seat]:
        return self.players + self.former

    @property
    def unanimous(self) -> bool:
        begun = self.game.status != Status.CASTING and not self.game.state.cancelled
        return begun and bool(self.voters) and all(seat.agrees for seat in self.voters)

    @property
    def to_ask(self) -> list[Seat]:
        """The former players who have not answered, once all present players have agreed."""
        waiting = self.players and all(seat.agrees for seat in self.players)
        return [seat for seat in self.former if seat.agrees is None] if waiting else []

    @property
    def sentence(self) -> str:
        line = _("A player deleted their account without answering, so their posts stay private.")
        return join(self._standing, line * self.withholds, borrowed_words(self.game), between=" ")

    @property
    def _standing(self) -> str:
        if self.game.barred:
            return _("A moderator has taken this film off the public shelf.")
        if self.unanimous and not self.game.agreed_at:
            return _("This film is private until one of you says yes once more.")
        if self.unanimous:
            return _("Everyone agrees, so anyone can read this film.")
        if self.game.status == Status.CASTING:
            return _("This film is private. It can be public once it has begun and all agree.")
        if any(seat.player and seat.player.deleted and not seat.agrees for seat in self.voters):
            return _("This film stays private: a player deleted their account without agreeing.")
        line = _("This film is private. Agreed so far: {agreed} of {players}.")
        agreed = sum(bool(seat.agrees) for seat in self.voters)
        return line.format(agreed=agreed, players=len(self.voters))


def tally(game: Game) -> Tally:
    seats = game.seats.filter(player__isnull=False)
    players: list[Seat] = []
    former: list[Seat] = []
    withholds = False
    for seat in seats.select_related("player").annotate(has_words=_has_words()).order_by("pk"):
        if seat.is_unanswerable:
            withholds |= seat.has_words
        elif not seat.has_left:
            players.append(seat)
        elif seat.has_words:
            former.append(seat)
    seated = {seat.player_id for seat in players}
    once_each = {seat.player_id: seat for seat in former if seat.player_id not in seated}
    return Tally(game, players, list(once_each.values()), withholds)


def credits_roll(game: Game) -> bool:
    return game.state.to_credit is not None


def is_asked(game: Game, film: Film, seat: Seat) -> bool:
    """Whether to ask this player about going public: from the credits on, or if they are last."""
    may_be_public = not (game.barred or game.practice)
    return seat.agrees is None and may_be_public and (credits_roll(game) or film.all_but_one_agree)


def gaps_of(game: Game, film: Film, seat: Seat) -> list[Shown]:
    """The captions that stand in for this player's words, and that they could still replace."""
    numbers = [gap.post for gap in game.state.gaps if seat.number in gap.seats]
    posts = game.posts.filter(number__in=numbers, status=Post.Status.GAP)
    return [shown(film, post) for post in posts.select_related("seat__player").order_by("number")]


def says_left_to(player: Player) -> list[Seat]:
    """Lists the seats that a player has left, where they are asked to go public or have said."""
    seats = player.seats.filter(
        Q(agrees__isnull=False) | Exists(Seat.objects.filter(game=OuterRef("game"), agrees=True))
    )
    found = []
    for seat in seats.select_related("game").order_by("pk"):
        if seat.has_left:
            count = tally(seat.game)
            if seat in count.to_ask or (seat in count.former and seat.agrees is not None):
                found.append(seat)
    return found


def _has_words() -> Exists:
    standing = Post.objects.filter(seat=OuterRef("pk"), status=Post.Status.STANDING)
    dropped = Cut.objects.filter(post=OuterRef("pk"), kind=Cut.Kind.DROP, restored=False)
    return Exists(standing.exclude(kind=Kind.TALK).filter(~Exists(dropped)))
