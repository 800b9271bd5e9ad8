"""Lengths of time and dates, as players type them and as they are shown."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.problem import Problem
from games.language.words import fold

FASTEST_PACE = timedelta(seconds=2)
SLOWEST_PACE = timedelta(days=14)
LONGEST_BREAK = timedelta(days=366)
MORNING = time(8)

UNITS = {
    "s|secs?|seconds?|sek|sekunden?": timedelta(seconds=1),
    "m|mins?|minutes?|minuten": timedelta(minutes=1),
    "h|hrs?|hours?|std|stunden?": timedelta(hours=1),
    "d|days?|t|tage?n?": timedelta(days=1),
    "w|weeks?|wochen?": timedelta(weeks=1),
}
WEEKDAYS = (
    ("monday", "montag"),
    ("tuesday", "dienstag"),
    ("wednesday", "mittwoch"),
    ("thursday", "donnerstag"),
    ("friday", "freitag"),
    ("saturday", "samstag", "sonnabend"),
    ("sunday", "sonntag"),
)
DURATION = re.compile(rf"(\d{{1,7}}(?:[.,]\d{{1,2}})?)\s*({'|'.join(UNITS)})\b", re.I)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?")
DOTTED_DATE = re.compile(r"(\d\d?)\.\s?(\d\d?)(?:\.(\d{4}|\d\d)?)?(?![\d:])")
LEAD_IN = re.compile(r"(?:(?:until|till|til|for|on|next|bis|zum|für|nächsten)\s+)*", re.I)


def read_pace(typed: str) -> timedelta:
    match = DURATION.fullmatch(typed.strip().rstrip("."))
    if match and FASTEST_PACE <= (pace := _duration(match)) <= SLOWEST_PACE:
        return pace
    raise Problem(
        _("“{typed}” is not a pace; give one from 2s to 14d, such as 30m, 24h or 3d.").format(
            typed=typed.strip()
        )
    )


def read_weekday(word: str) -> int | None:
    typed = fold(word)
    for number, names in enumerate(WEEKDAYS):
        if len(typed) >= 2 and any(fold(name).startswith(typed) for name in names):
            return number
    return None


def read_date(typed: str, now: datetime, zone: tzinfo) -> tuple[datetime, str]:
    """The date at the start of the text, and whatever follows it."""
    text = LEAD_IN.sub("", typed.strip(), count=1)
    try:
        until, end = _date(text, now.astimezone(zone), announced=text != typed.strip())
    except (ValueError, OverflowError):
        raise Problem(
            _("“{typed}” is not a date that I know; try Monday, 3d, 12.5. or 2027-05-12.").format(
                typed=typed[:40]
            )
        ) from None
    if not now < until <= now + LONGEST_BREAK:
        raise Problem(_("That date must lie ahead, by a year at most."))
    return until, text[end:].lstrip(" ,.:;!-–—")


def show_time(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    # Translators: a Django date format, for a deadline.
    pattern = _("D j M, H:i")
    return f"{date_format(local, pattern)} {local.tzname()}"


def show_duration(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    if seconds % 86400 == 0 and seconds > 86400:
        return ngettext("{n} day", "{n} days", seconds // 86400).format(n=seconds // 86400)
    if seconds % 3600 == 0:
        return ngettext("{n} hour", "{n} hours", seconds // 3600).format(n=seconds // 3600)
    if seconds % 60 == 0:
        return ngettext("{n} minute", "{n} minutes", seconds // 60).format(n=seconds // 60)
    return ngettext("{n} second", "{n} seconds", seconds).format(n=seconds)


def _duration(match: re.Match[str]) -> timedelta:
    unit = next(unit for names, unit in UNITS.items() if re.fullmatch(names, match[2], re.I))
    return unit * float(match[1].replace(",", "."))


def _date(text: str, now: datetime, announced: bool) -> tuple[datetime, int]:
    def morning(day: date) -> datetime:
        return datetime.combine(day, MORNING, now.tzinfo).astimezone(UTC)

    if match := ISO_DATE.match(text):
        moment = datetime.fromisoformat(match[0])
        if len(match[0]) == len("2000-01-01"):
            return morning(moment.date()), match.end()
        return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(UTC), match.end()
    if match := DURATION.match(text):
        return now.astimezone(UTC) + _duration(match), match.end()
    if match := DOTTED_DATE.match(text):
        day, month = int(match[1]), int(match[2])
        year = now.year + ((month, day) <= (now.month, now.day))
        return morning(
            date(2000 + int(match[3]) % 100 if match[3] else year, month, day)
        ), match.end()
    if match := re.match(r"\w{3,}", text):
        if fold(match[0]) in ("tomorrow", "morgen"):
            return morning(now.date() + timedelta(days=1)), match.end()
        # On their own "don't" and "die Kinder" are words, not Donnerstag and Dienstag.
        clear = announced or len(match[0]) > 5 or not text[match.end() :].strip(". ")
        if clear and (weekday := read_weekday(match[0])) is not None:
            ahead = (weekday - now.weekday() - 1) % 7 + 1
            return morning(now.date() + timedelta(days=ahead)), match.end()
    raise ValueError(text)
