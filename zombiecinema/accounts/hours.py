"""When a player is asleep or off, and where a deadline that falls there goes instead."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import cache
from zoneinfo import available_timezones

GRACE = timedelta(hours=2)
# A week of nights and days off, however they interlock.
MOST_STRETCHES = 16


@dataclass(frozen=True)
class Hours:
    zone: tzinfo
    quiet_from: time
    quiet_until: time
    days_off: frozenset[int] = frozenset()

    def __str__(self) -> str:
        return f"{self.zone} {self.quiet_from}-{self.quiet_until} {sorted(self.days_off)}"

    def fair(self, deadline: datetime) -> datetime:
        """Returns the deadline, or two hours after the end of the rest in which it falls."""
        end = self.awake_at(deadline)
        return deadline if end == deadline else end + GRACE

    def awake_at(self, moment: datetime) -> datetime:
        """Returns the moment, or the end of the rest in which it falls."""
        end = moment
        for _ in range(MOST_STRETCHES):
            if (later := self._end_of_rest(end)) is None:
                return end
            end = later
        return moment

    def _end_of_rest(self, moment: datetime) -> datetime | None:
        local = moment.astimezone(self.zone)
        today, clock = local.date(), local.time()
        tomorrow = today + timedelta(days=1)
        overnight = self.quiet_from > self.quiet_until
        if local.weekday() in self.days_off:
            end = datetime.combine(tomorrow, time(0), self.zone)
        elif overnight and clock >= self.quiet_from:
            end = datetime.combine(tomorrow, self.quiet_until, self.zone)
        elif clock < self.quiet_until and (overnight or clock >= self.quiet_from):
            end = datetime.combine(today, self.quiet_until, self.zone)
        else:
            return None
        # In UTC, so that the grace is two real hours; of an hour that comes twice, the later.
        return max(end.astimezone(UTC), end.replace(fold=1).astimezone(UTC))


@cache
def zone_names() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def find_zone(typed: str) -> str | None:
    """Finds a time zone by its name, or by its city alone: "Europe/Berlin", "new york"."""
    wanted = "_".join(typed.lower().split())
    names = zone_names()
    exact = (name for name in names if name.lower() == wanted)
    by_city = (n for n in names if n.lower().endswith(f"/{wanted}") and not n.startswith("Etc/"))
    return next(exact, None) or next(by_city, None)
