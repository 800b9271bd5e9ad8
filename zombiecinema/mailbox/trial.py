"""A film for one person to play against themselves."""

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from games.actions.lobby import Plan, create_film
from games.models import Seat
from zombiecinema.accounts.models import Player

ADDRESSES = ["ann@example.com", "ben@example.com", "cleo@example.com"]


def started() -> bool:
    return Seat.objects.filter(player__email__in=ADDRESSES).exists()


@transaction.atomic
def start() -> None:
    if started():
        return
    plan = Plan(
        title=_("Night of the Trial Run"),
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
