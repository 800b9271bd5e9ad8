"""Who invites, and who else is asked."""

from django.conf import settings
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.audience.film import Film
from games.door.names import Name
from games.models import Game, Listing, Seat, SeatRequest


def host_of(game: Game, reader: Seat) -> str:
    """What to call the host, or nothing if that is the reader."""
    host = game.seated()[game.state.acting_host - 1]
    return "" if host.pk == reader.pk else called(host)


def greeting(game: Game, film: Film, reader: Seat) -> list[str]:
    """The invitation's heading, and the lines under it."""
    state, seats = game.state, game.seated()
    heading = _("Welcome to “{title}”, your zombie film told by mail.")
    if host := host_of(game, reader):
        heading = _("{host} invites you to play in “{title}”, a zombie film told by mail.")
        if SeatRequest.objects.filter(seat=reader).exists():
            heading = _("{host} has given you a seat in “{title}”, a zombie film told by mail.")
    lines = [heading.format(host=host, title=game.title)]
    guests = [
        seat
        for seat in seats
        if seat.number not in (reader.number, state.acting_host)
        and not state.seat(seat.number).quit
    ]
    if names := [called(seat) for seat in guests if seat.player]:
        lines.append(_("Also asked: {who}").format(who=get_text_list(names, _("and"))))
    if kept := sum(seat.player is None for seat in guests):
        line = ngettext("{count} more seat is open.", "{count} more seats are open.", kept)
        lines.append(line.format(count=kept))
    return [*lines, terms(film)]


def terms(film: Film) -> str:
    """How one plays, how fast and for how long."""
    return " ".join([_("You play by replying to these mails, in your own words."), *film.terms])


def way_to_practise() -> str:
    line = _("New to the game? Try it alone first, in ten minutes")
    return f"{line}: {settings.SITE_URL}{reverse('practice')}"


def called(seat: Seat) -> str:
    """Their name or, until we know it, how the address began by which they were invited."""
    if seat.player is None:
        return ""
    address = seat.invited_as or ("" if seat.by_link or not seat.joined else seat.player.email)
    if address and not seat.player.name and Listing.objects.filter(game=seat.game_id).exists():
        address = ""  # Strangers read these letters too.
    return seat.player.name or (f"{address.partition('@')[0]}@…" if address else str(Name.of(seat)))
