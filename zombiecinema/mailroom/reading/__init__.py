"""Turns a raw incoming mail into what its sender newly wrote. See docs/reading-mail.md."""

from zombiecinema.mailroom.reading.bounces import Bounce
from zombiecinema.mailroom.reading.limits import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Limit, Unreadable
from zombiecinema.mailroom.reading.marker import is_marker
from zombiecinema.mailroom.reading.reader import Reading, read
from zombiecinema.mailroom.reading.writer import Writer

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_PARTS",
    "Bounce",
    "Limit",
    "Reading",
    "Unreadable",
    "Writer",
    "is_marker",
    "read",
]
