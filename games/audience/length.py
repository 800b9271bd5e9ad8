"""How long a film is likely to take, from the simulation that docs/pacing.md describes."""

from datetime import timedelta
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import box

HOUR = timedelta(hours=1)


def expected_length(board: str, players: int, pace: timedelta) -> timedelta:
    """Estimates how long a film takes, from simulated films at the nearest paces."""
    lengths = box.lengths()
    points = list(zip(lengths["paces"], lengths[board][str(players)], strict=True))
    hours = pace / HOUR
    for (fast, short), (slow, long) in pairwise(points):
        if fast <= hours <= slow:
            return timedelta(hours=short + (long - short) * (hours - fast) / (slow - fast))
    nearest, length = points[0] if hours < points[0][0] else points[-1]
    return timedelta(hours=length * hours / nearest)


def about(length: timedelta) -> str:
    if length >= timedelta(days=21):
        count = round(length / timedelta(weeks=1))
        return ngettext("about {n} week", "about {n} weeks", count).format(n=count)
    if length >= timedelta(days=2):
        count = round(length / timedelta(days=1))
        return ngettext("about {n} day", "about {n} days", count).format(n=count)
    if length >= HOUR:
        count = round(length / HOUR)
        return ngettext("about {n} hour", "about {n} hours", count).format(n=count)
    return _("under an hour")
