"""Reads lengths of time and dates as players type them."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.utils.translation import gettext as _

from games import lexicon
from games.door.problem import Problem
from games.lexicon import either, meanings
from games.lexicon.text import fold

FASTEST_PACE = timedelta(seconds=2)
SLOWEST_PACE = timedelta(days=14)
LONGEST_BREAK = timedelta(days=366)
MORNING, EVENING = time(8), time(20)
SATURDAY = 5

LENGTHS = {
    "second": timedelta(seconds=1),
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "week": timedelta(weeks=1),
    "fortnight": timedelta(weeks=2),
}


def _any_of(table: str) -> str:
    return either(*lexicon.read("words")["en"][table], table=table)


DURATION = re.compile(
    rf"(?:(\d{{1,7}}(?:[.,]\d{{1,2}})?)\s*|({_any_of('numbers')})\s+)({_any_of('units')})\b", re.I
)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?)?")
DOTTED_DATE = re.compile(r"(\d\d?)\.\s?(\d\d?)(?:\.(\d{4}|\d\d)?)?(?![\d:])")
DAY = rf"(?P<day>\d\d?)(?P<nth>{either('ordinal')})?(?![\d/:])"
MONTH = r"(?P<month>[^\W\d]{3,})\b\.?"
DAY_FIRST = re.compile(rf"{DAY}(?:\s*(?:{either('of')}\s+)?{MONTH})?", re.I)
MONTH_FIRST = re.compile(rf"{MONTH}\s+(?:{either('article')}\s+)?{DAY}", re.I)
NAMED_DAY = re.compile(rf"{_any_of('days')}\b", re.I)
TIME_OF_DAY = re.compile(rf"\s+{either('time_of_day')}\b", re.I)
LEAD_IN = re.compile(rf"(?:{either('until', 'before_date')}\s+)*", re.I)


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
    """Returns the weekday that the word is, or begins; Monday is 0."""
    return _by_beginning("weekdays", word) if len(word) >= 2 else None


def read_date(typed: str, now: datetime, zone: tzinfo) -> tuple[datetime, str]:
    """Returns the date at the start of the text, and whatever follows it."""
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
    if time_of_day := TIME_OF_DAY.match(text, end):
        end = time_of_day.end()
    return until, text[end:].lstrip(" ,.:;!-–—")


def _meaning(table: str, typed: str) -> str:
    return meanings(table)[" ".join(fold(typed).split())]


def _by_beginning(table: str, word: str) -> int | None:
    fitting = (key for name, key in meanings(table).items() if name.startswith(fold(word)))
    return next(map(int, fitting), None)


def _duration(match: re.Match[str]) -> timedelta:
    count = match[1].replace(",", ".") if match[1] else _meaning("numbers", match[2])
    return LENGTHS[_meaning("units", match[3])] * float(count)


def _date(text: str, now: datetime, announced: bool) -> tuple[datetime, int]:
    """Returns the date and where its words end. `announced` says that "until" came before it."""

    def at(day: date, hour: time = MORNING) -> datetime:
        return datetime.combine(day, hour, now.tzinfo).astimezone(UTC)

    today = now.date()
    if match := ISO_DATE.match(text):
        moment = datetime.fromisoformat(match[0])
        if len(match[0]) == len("2000-01-01"):
            return at(moment.date()), match.end()
        return moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(UTC), match.end()
    if match := DURATION.match(text):
        return now.astimezone(UTC) + _duration(match), match.end()
    if match := DOTTED_DATE.match(text):
        day = _next(today, int(match[1]), int(match[2]))
        return at(day.replace(year=2000 + int(match[3]) % 100) if match[3] else day), match.end()
    if found := _in_the_calendar(text, today):
        return at(found[0]), found[1]
    if match := NAMED_DAY.match(text):
        name = _meaning("days", match[0])
        if announced or name in ("tomorrow", "day_after"):
            return at(
                NAMED_DAYS[name](today), EVENING if name == "tonight" else MORNING
            ), match.end()
    if match := re.match(r"\w{3,}", text):
        # On their own "don't" and "die Kinder" are words, not Donnerstag and Dienstag.
        clear = announced or len(match[0]) > 5 or not text[match.end() :].strip(". ")
        if clear and (weekday := read_weekday(match[0])) is not None:
            return at(_coming(today, weekday)), match.end()
    raise ValueError(text)


def _in_the_calendar(text: str, today: date) -> tuple[date, int] | None:
    """Reads "12 May", "May 12th" and "the 12th"."""
    if not (match := DAY_FIRST.match(text) or MONTH_FIRST.match(text)):
        return None
    day = int(match["day"])
    if month := match["month"] and _by_beginning("months", match["month"]):
        return _next(today, day, month), match.end()
    if match["nth"] and match.re is DAY_FIRST:
        this_month = today if day > today.day else NAMED_DAYS["next_month"](today)
        return this_month.replace(day=day), match.end("nth")
    return None


def _next(today: date, day: int, month: int) -> date:
    return date(today.year + ((month, day) <= (today.month, today.day)), month, day)


def _coming(today: date, weekday: int) -> date:
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)


NAMED_DAYS: dict[str, Callable[[date], date]] = {
    "tonight": lambda today: today,
    "tomorrow": lambda today: today + timedelta(days=1),
    "day_after": lambda today: today + timedelta(days=2),
    "weekend": lambda today: _coming(today, SATURDAY),
    "next_week": lambda today: _coming(today, 0),
    "next_month": lambda today: (today.replace(day=1) + timedelta(days=32)).replace(day=1),
}
