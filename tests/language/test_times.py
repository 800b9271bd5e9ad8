from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from games.door.problem import Problem
from games.language.times import read_date, read_pace

BERLIN = ZoneInfo("Europe/Berlin")
MONDAY_NOON = datetime(2027, 1, 4, 12, tzinfo=BERLIN)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("2s", 2),
        ("30m", 1800),
        ("24h", 86400),
        ("24 H", 86400),
        ("1,5d", 129600),
        ("14 days", 1209600),
    ],
)
def test_a_pace_takes_a_unit(typed, seconds):
    assert read_pace(typed) == timedelta(seconds=seconds)


@pytest.mark.parametrize("typed", ["1s", "15d", "24", "", "-3h", "soon", "9999999w"])
def test_a_pace_lies_between_two_seconds_and_two_weeks(typed):
    with pytest.raises(Problem, match="from 2s to 14d"):
        read_pace(typed)


@pytest.mark.parametrize(
    ("typed", "local"),
    [
        ("until Monday", "2027-01-11 08:00"),
        ("bis Montag.", "2027-01-11 08:00"),
        ("tue", "2027-01-05 08:00"),
        ("until tomorrow", "2027-01-05 08:00"),
        ("3d", "2027-01-07 12:00"),
        ("for 2 weeks", "2027-01-18 12:00"),
        ("bis zum 12.5.", "2027-05-12 08:00"),
        ("2.1.", "2028-01-02 08:00"),
        ("12.05.2027", "2027-05-12 08:00"),
        ("2027-05-12", "2027-05-12 08:00"),
        ("2027-05-12T18:30", "2027-05-12 18:30"),
        ("2027-05-12T18:30Z", "2027-05-12 20:30"),
    ],
)
def test_a_date_is_read_in_the_players_zone(typed, local):
    until, rest = read_date(typed, MONDAY_NOON, BERLIN)
    assert (f"{until.astimezone(BERLIN):%Y-%m-%d %H:%M}", rest) == (local, "")


@pytest.mark.parametrize(
    "typed", ["5/12", "31.2.", "2026-01-01", "2031-01-01", "whenever", "9999999w"]
)
def test_an_ambiguous_or_impossible_date_is_refused(typed):
    with pytest.raises(Problem):
        read_date(typed, MONDAY_NOON, BERLIN)
