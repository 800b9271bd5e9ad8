"""Mail to those who want to hear when a table in their language and pace opens."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actions import seat_requests
from games.audience.tables import Vacancy, open_to
from games.lexicon.text import join
from games.models.tables import Listing, TableAlert, Tempo
from zombiecinema.accounts.limits import Limit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import budget
from zombiecinema.mailroom.models import OutgoingMail

NEWS = OutgoingMail.Priority.NEWS
ALERTS = Limit("table alerts", 3, timedelta(days=1))
SALT = "table alerts"


def start(player: Player, language: str, tempo: str) -> str:
    wish = {"language": language, "tempo": tempo}
    alert = TableAlert.objects.update_or_create(player=player, defaults=wish)[0]
    said = _("We mail you when such a table opens: {kind}.").format(kind=described(alert))
    return join(said, _("Tables in other languages send no mail.") * bool(language), between=" ")


def stop(player: Player) -> str:
    TableAlert.objects.filter(player=player).delete()
    return _("We no longer mail you about new tables.")


def described(alert: TableAlert) -> str:
    language = alert.get_language_display() or _("Any language")
    tempo = alert.get_tempo_display() or _("Any pace")
    return f"{language} · {tempo}"


def announce(vacancy: Vacancy) -> None:
    """Mails each player once about an open table, as far as the day's budget goes."""
    listing = vacancy.listing
    alerts = TableAlert.objects.filter(
        language__in=["", listing.language], tempo__in=["", Tempo.of(listing.game.pace)]
    )
    alerts = (
        alerts.exclude(player__listing_keys__listing=listing)
        .exclude(player__seat_requests__listing=listing)
        .exclude(player__seats__game=listing.game)
    )
    only_this = Listing.objects.filter(pk=listing.pk)
    for alert in alerts.select_related("player").order_by("pk"):
        if not budget.is_worth_writing(NEWS):
            return
        player = alert.player
        if player.gets_mail and open_to(player, only_this) and ALERTS.allows(player.pk):
            context = {"table": vacancy.shown}
            template = "tables/alert.txt"
            seat_requests.write_to(listing, player, template, context, NEWS, stop_url(player))
    listing.announced = True
    listing.save(update_fields=["announced"])


def stop_url(player: Player) -> str:
    token = signing.Signer(salt=SALT).sign(str(player.pk))
    return settings.SITE_URL + reverse("stop_table_alerts", args=[token])


def player_id_in(token: str) -> int:
    """Raises `BadSignature`."""
    return int(signing.Signer(salt=SALT).unsign(token))
