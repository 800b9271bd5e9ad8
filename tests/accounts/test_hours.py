from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from zombiecinema.accounts.hours import Hours


@pytest.mark.parametrize(
    ("zone", "quiet", "days_off", "due", "moved"),
    [
        ("Asia/Tokyo", (22, 8), [], "2027-01-04T21:59+09:00", "2027-01-04T21:59+09:00"),
        ("Asia/Tokyo", (22, 8), [], "2027-01-04T22:00+09:00", "2027-01-05T10:00+09:00"),
        ("Asia/Tokyo", (22, 8), [], "2027-01-05T07:59+09:00", "2027-01-05T10:00+09:00"),
        ("Asia/Tokyo", (22, 8), [], "2027-01-05T08:00+09:00", "2027-01-05T08:00+09:00"),
        # A night worker sleeps by day.
        ("Asia/Tokyo", (7, 15), [], "2027-01-05T12:00+09:00", "2027-01-05T17:00+09:00"),
        ("Asia/Tokyo", (0, 0), [], "2027-01-05T00:00+09:00", "2027-01-05T00:00+09:00"),
        # Friday night, the weekend and Monday's small hours are one rest.
        ("Asia/Tokyo", (22, 8), [5, 6], "2027-01-08T23:00+09:00", "2027-01-11T10:00+09:00"),
        # The nights in which the clocks go forward, and back.
        ("Europe/Berlin", (22, 8), [], "2027-03-27T23:00+01:00", "2027-03-28T10:00+02:00"),
        ("Europe/Berlin", (22, 8), [], "2027-10-30T23:00+02:00", "2027-10-31T10:00+01:00"),
        ("America/New_York", (22, 8), [], "2027-03-14T01:30-05:00", "2027-03-14T10:00-04:00"),
        # The grace is two real hours, even when the change falls inside it.
        ("Europe/Berlin", (22, 1), [], "2027-03-27T23:00+01:00", "2027-03-28T04:00+02:00"),
        # Quiet hours that end in the hour that is skipped, or comes twice.
        ("Europe/Berlin", (22, 2), [], "2027-03-27T23:00+01:00", "2027-03-28T05:00+02:00"),
        ("Europe/Berlin", (22, 2), [], "2027-10-30T23:00+02:00", "2027-10-31T04:00+01:00"),
    ],
)
def test_a_deadline_in_a_rest_moves_to_two_hours_after_it(zone, quiet, days_off, due, moved):
    hours = Hours(ZoneInfo(zone), time(quiet[0]), time(quiet[1]), frozenset(days_off))
    assert hours.fair(datetime.fromisoformat(due).astimezone(UTC)) == datetime.fromisoformat(moved)
