"""A player's own settings, for those who never open the site."""

import re
from dataclasses import replace
from datetime import time

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from games.language import times
from games.language.parse import Part
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.publishing import read_consent
from games.language.words import fold, one_line
from zombiecinema.accounts.hours import find_zone
from zombiecinema.accounts.models import LONGEST_NAME, Player

LANGUAGES = {
    "en": "en",
    "english": "en",
    "englisch": "en",
    "de": "de",
    "deutsch": "de",
    "german": "de",
}
ON = {"on", "yes", "an", "ein", "ja"}
OFF = {"off", "no", "none", "aus", "nein", "keine"}
GERMAN_MAIL = {
    "alle": "all",
    "gebundelt": "bundled",
    "taglich": "daily",
    "dran": "owed",
    "aus": "off",
}
CLOCK = r"(\d\d?)(?:[:.](\d\d))?\s*(am|pm)?(?:\s*uhr)?"
HOURS = re.compile(rf"(?:from |von )?{CLOCK}\s*(?:-|–|to|until|bis)\s*{CLOCK}", re.I)
UTC_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+-])0?(\d\d?)(?::?00)?", re.I)


def name(message: Proposal, part: Part) -> None:
    own = one_line(part.argument).strip("*_ ")
    if not own or len(own) > LONGEST_NAME or "@" in own:
        raise Problem(
            _("Give a name of up to {most} characters, and no address.").format(most=LONGEST_NAME)
        )
    _set(message, part, _("Your name is {value}.").format(value=own), name=own)


def language(message: Proposal, part: Part) -> None:
    if (code := LANGUAGES.get(_word(part))) is None:
        raise Problem(_("The languages are English and Deutsch."))
    sentence = {"en": "We write to you in English.", "de": "Wir schreiben dir auf Deutsch."}[code]
    _set(message, part, sentence, language=code)


def time_zone(message: Proposal, part: Part) -> None:
    typed = part.argument.strip(" .*")
    if offset := UTC_OFFSET.fullmatch(typed):
        # These zones count the other way round.
        typed = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{offset[2]}"
    if (zone := find_zone(typed)) is None:
        raise Problem(_("Name a time zone or its big city, such as Europe/Berlin or New York."))
    _set(message, part, _("Your time zone is {value}.").format(value=zone), time_zone=zone)


def quiet(message: Proposal, part: Part) -> None:
    if _word(part) in OFF:
        _set(message, part, _("You have no quiet hours."), quiet_from=time(0), quiet_until=time(0))
        return
    try:
        start, end = _hours(part.argument.strip(" ."))
    except ValueError:
        raise Problem(_("Give quiet hours as in /quiet 22:00-08:00, or /quiet off.")) from None
    sentence = _("Your quiet hours are {start} to {end}.")
    sentence = sentence.format(start=f"{start:%H:%M}", end=f"{end:%H:%M}")
    _set(message, part, sentence, quiet_from=start, quiet_until=end)


def days_off(message: Proposal, part: Part) -> None:
    typed = re.sub(r"weekends?|wochenende", "sat sun", part.argument, flags=re.I)
    words = [w for w in re.findall(r"\w+", typed) if fold(w) not in {"and", "und", *OFF}]
    found = {times.read_weekday(word.removesuffix("s")) for word in words}
    days = sorted(day for day in found if day is not None)
    if not part.argument or None in found or len(days) == len(WEEKDAYS):
        raise Problem(_("Name up to six days, as in /daysoff Saturday Sunday, or /daysoff none."))
    listed = ", ".join(str(WEEKDAYS[day]) for day in days) or _("none")
    _set(message, part, _("Your days off: {value}.").format(value=listed), days_off=days)


def mail(message: Proposal, part: Part) -> None:
    choice = GERMAN_MAIL.get(_word(part), _word(part))
    if choice not in Player.Mail.values:
        raise Problem(_("Mail is one of: all, bundled, daily, owed, off."))
    _set(
        message, part, _("Your mail: {value}.").format(value=Player.Mail(choice).label), mail=choice
    )


def receipts(message: Proposal, part: Part) -> None:
    if _word(part) not in ON | OFF:
        raise Problem(_("Receipts are on or off."))
    wanted = _word(part) in ON
    sentence = _("Every reply gets a receipt.") if wanted else _("Receipts come only when needed.")
    _set(message, part, sentence, receipts=wanted)


def revoke(message: Proposal, part: Part) -> None:
    message.chores.revoke_keys = True
    _set(message, part, _("Replies to your earlier mails of this film no longer count."))


def public(message: Proposal, part: Part) -> None:
    consent = read_consent(part.argument)
    if consent.agrees and not consent.credit:
        consent = replace(consent, credit=message.seat.credit)
    message.chores.consent = consent
    _set(message, part, consent.sentence)


def _word(part: Part) -> str:
    return fold(part.argument.strip(" .!*"))


def _hours(typed: str) -> tuple[time, time]:
    if not (match := HOURS.fullmatch(typed)):
        raise ValueError(typed)
    return _clock(*match.group(1, 2, 3)), _clock(*match.group(4, 5, 6))


def _clock(hour: str, minute: str | None, half: str | None) -> time:
    hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
    return time(0 if hours == 24 else hours, int(minute or 0))


def _set(message: Proposal, part: Part, sentence: str, **settings: object) -> None:
    message.chores.player |= settings
    message.chores.answer = True
    message.understood.append(sentence)
    message.talk(part.text)
