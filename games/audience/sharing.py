"""Whether a film's secret link opens. The table sees how many are willing, never who."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.audience.consent import tally
from games.models import Game, Seat


@dataclass(frozen=True)
class Sharing:
    game: Game
    # The same players as for going public.
    voters: list[Seat]

    @classmethod
    def of(cls, game: Game) -> "Sharing":
        return cls(game, tally(game).voters)

    @property
    def proposed(self) -> bool:
        return bool(self.game.secret_token)

    @property
    def open(self) -> bool:
        allowed = bool(self.game.began_at_event) and not self.game.barred
        willing = bool(self.voters) and all(map(is_willing, self.voters))
        return self.proposed and allowed and willing

    @property
    def to_ask(self) -> list[Seat]:
        return [seat for seat in self.voters if seat.shares is None and not seat.agrees]

    @property
    def url(self) -> str:
        """The link, while it opens."""
        if not self.open:
            return ""
        return settings.SITE_URL + reverse("public_story", args=[self.game.secret_token])

    @property
    def sentence(self) -> str:
        if self.game.barred:
            return _("A moderator has taken this film off the public shelf.")
        if self.open:
            return _("Everyone agrees, so whoever has the secret link can read this film.")
        if not self.game.began_at_event:
            return _("A film can have a secret link once it has begun.")
        if not self.proposed:
            return _("This film has no secret link.")
        line = _("The secret link appears once all agree. So far: {agreed} of {players}.")
        return line.format(agreed=sum(map(is_willing, self.voters)), players=len(self.voters))


def is_willing(seat: Seat) -> bool:
    """Whoever lets anyone read the film lets the link's holders read it, unless they said no."""
    return bool(seat.agrees if seat.shares is None else seat.shares)


def by_secret_link(token: str) -> Game | None:
    """Returns the film that this token opens. Each request asks anew, so a no holds at once."""
    game = Game.objects.filter(secret_token=token).first() if token else None
    if game is None or not Sharing.of(game).open:
        return None
    game.secret = not game.public
    return game
