"""A film for one person to play against themselves."""

from django.conf import settings
from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.actions.lobby import Plan, create_film
from games.actions.record import locked
from games.models import Game
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail

ADDRESSES = ["ann@example.com", "ben@example.com", "cleo@example.com"]
TITLE = gettext_noop("Night of the Trial Run")


def current() -> Game | None:
    """Returns the trial film: the one with its title, in any language, and its first player."""
    titles = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.append(_(TITLE))
    films = Game.objects.filter(title__in=titles, seats__player__email=ADDRESSES[0])
    return films.order_by("pk").last()


def started() -> bool:
    return current() is not None


@transaction.atomic
def start(instead_of: str = "") -> None:
    """Starts the trial, unless one is on whose slug is not `instead_of`. That one is deleted."""
    # The second click of two waits here, and then finds the new film.
    Player.objects.select_for_update().get(pk=Player.objects.at(ADDRESSES[0]).pk)
    if old := current():
        if old.slug != instead_of:
            return
        with locked(old.pk) as game:
            OutgoingMail.objects.filter(letter__seat__game=game).delete()
            game.delete()
    plan = Plan(
        title=_(TITLE),
        addresses=ADDRESSES,
        setting=_("An all-night diner by the highway, in the rain. The radio has just gone dead."),
        board="short",
        language=translation.get_language() or "en",
    )
    create_film(plan)
    # Bundled news would come hours after the trial is over.
    for address in ADDRESSES:
        named = Player.objects.filter(email=address)
        named.update(mail=Player.Mail.ALL)
        named.filter(name="").update(name=address.partition("@")[0].title())
