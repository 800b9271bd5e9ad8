"""How much mail the reader takes on. Beyond that it refuses; it never truncates."""

from enum import StrEnum

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 20
MAX_PARTS = 200


class Limit(StrEnum):
    SIZE = "size"
    DEPTH = "depth"
    PARTS = "parts"


class Unreadable(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit
