"""A player's own settings, for those who never open the site."""

import re
from contextlib import AbstractContextManager
from datetime import time

from django.utils import translation
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from games.door.intents import Note, Prefer, Preferences, Publish, RevokeKeys
from games.door.names import own_name
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import times, tongue
from games.language.intending import talk
from games.language.keywords import keywords
from games.language.parse import Part
from games.language.publishing import read_consent
from games.lexicon import either, meanings, words
from games.lexicon.text import fold
from zombiecinema.accounts.hours import find_zone

FEWEST_TO_TELL = 8
CLOCK = rf"(\d\d?)(?:[:.](\d\d))?\s*(am|pm)?(?:\s*{either('oclock')})?"
HOURS = re.compile(
    rf"(?:{either('from')} )?{CLOCK}\s*(?:-|–|{either('through', 'until')})\s*{CLOCK}", re.I
)
UTC_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+-])0?(\d\d?)(?::?00)?", re.I)


def name(message: Proposal, part: Part) -> None:
    _set(message, part, {"name": own_name(part.argument)})


def language(message: Proposal, part: Part) -> None:
    if (code := meanings("languages").get(_word(part))) is None:
        raise Problem(_("The languages are English and Deutsch."))
    _set(message, part, {"language": code})


def time_zone(message: Proposal, part: Part) -> None:
    typed = part.argument.strip(" .*")
    if offset := UTC_OFFSET.fullmatch(typed):
        # These zones count the other way round.
        typed = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if (zone := find_zone(typed)) is None:
        raise Problem(_("Name a time zone or its big city, such as Europe/Berlin or New York."))
    _set(message, part, {"time_zone": zone})


def quiet(message: Proposal, part: Part) -> None:
    try:
        start, end = (time(0),) * 2 if _is_off(_word(part)) else _hours(part.argument.strip(" ."))
    except ValueError:
        raise Problem(_("Give quiet hours as in /quiet 22:00-08:00, or /quiet off.")) from None
    _set(message, part, {"quiet_from": start, "quiet_until": end})


def days_off(message: Proposal, part: Part) -> None:
    found: set[int | None] = set()
    for word in map(fold, re.findall(r"\w+", part.argument)):
        if word in words("weekend"):
            found |= {times.SATURDAY, times.SATURDAY + 1}
        elif word not in words("and") and not _is_off(word):
            found.add(times.read_weekday(word.removesuffix("s")))
    days = sorted(day for day in found if day is not None)
    if not part.argument or None in found or len(days) == len(WEEKDAYS):
        raise Problem(_("Name up to six days, as in /daysoff Saturday Sunday, or /daysoff none."))
    _set(message, part, {"days_off": days})


def mail(message: Proposal, part: Part) -> None:
    if (choice := meanings("mail").get(_word(part))) is None:
        raise Problem(_("Mail is one of: all, bundled, daily, owed, off."))
    _set(message, part, {"mail": choice})


def receipts(message: Proposal, part: Part) -> None:
    wanted = _word(part) in words("on", "yes")
    if not wanted and not _is_off(_word(part)):
        raise Problem(_("Receipts are on or off."))
    _set(message, part, {"receipts": wanted})


def revoke(message: Proposal, part: Part) -> None:
    propose(message, RevokeKeys())
    talk(message, part.text)


def public(message: Proposal, part: Part) -> None:
    propose(message, Publish(read_consent(part.argument)))
    talk(message, part.text)


def _is_off(word: str) -> bool:
    return word in words("off", "no", "none")


def _word(part: Part) -> str:
    return fold(part.argument.strip(" .!*"))


def _hours(typed: str) -> tuple[time, time]:
    if not (match := HOURS.fullmatch(typed)):
        raise ValueError(typed)
    return _clock(*match.group(1, 2, 3)), _clock(*match.group(4, 5, 6))


def _clock(hour: str, minute: str | None, half: str | None) -> time:
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    return time(0 if hours == 24 else hours, int(minute or 0))


def _set(message: Proposal, part: Part, preferences: Preferences) -> None:
    propose(message, Prefer(preferences))
    talk(message, part.text)


def offer_language_of(message: Proposal, text: str) -> None:
    """Tells someone who writes in another of our languages, in that one, how to get mail in it."""
    written = keywords(text)
    code = tongue.likeliest(tongue.count_common(written), len(written))
    player = message.player
    if (
        code
        and code != player.language
        and len(written) >= FEWEST_TO_TELL
        and not player.chose_language
    ):
        with translation.override(code):
            # Translators: name your own language here.
            propose(message, Note(_("For our mails in English, reply “English”.")))


def in_language(code: str) -> AbstractContextManager[None]:
    """Words a receipt in the language that its reply has just asked for, if it has."""
    return translation.override(code or translation.get_language())
