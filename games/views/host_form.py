"""The host's page is one form, so that any of its buttons saves all that was changed on it."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.door import intents as i
from games.door.problem import Code, Problem
from games.lexicon.text import normalise
from games.models import Seat
from games.rules.state import Premise
from games.views.typed import line
from zombiecinema.accounts.addresses import clean_address

ADDRESS = "address-"


def changes(data: QueryDict, seat: Seat) -> list[i.Intent]:
    """Returns an intent for each field that differs from what the page showed in it."""
    intents: list[i.Intent] = []
    # Addresses first, so that a wrong one hears nothing of the rest.
    for name in data:
        if name.startswith(ADDRESS) and _is_changed(data, name):
            row = name.removeprefix(ADDRESS)
            if line(data, "action") == f"remove:{row}":
                raise Problem(_("You typed an address for that seat. Invite it, or clear it."))
            intents.append(i.Invite(clean_address(line(data, name)), seat_number(row, seat)))
    if _is_changed(data, "starter"):
        intents.append(i.ChooseStarter(seat_number(line(data, "starter"), seat)))
    if parts := {p.value: _words(data, p) for p in Premise if _is_changed(data, p)}:
        intents.append(i.ChangePremise(**parts))
    return intents


def seat_number(row: str, seat: Seat) -> int:
    """A form names a seat by its row, so that an old page can't hit whoever sits there now."""
    found = seat.game.seats.current().filter(pk=int(row[:9]) if row.isdecimal() else 0).first()
    if found is None:
        raise Problem(_("That seat has changed since you opened this page."), code=Code.STALE)
    return found.number


def _is_changed(data: QueryDict, name: str) -> bool:
    if name.startswith(ADDRESS) and not _words(data, name):
        return False
    return name in data and _words(data, name) != _words(data, f"shown-{name}")


def _words(data: QueryDict, name: str) -> str:
    return normalise(data.get(name, "")).strip()
