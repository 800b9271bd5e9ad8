"""How much mail the reader takes on. Beyond that it refuses; it never truncates."""

from enum import StrEnum

MAX_BYTES = 10 * 1024 * 1024
MAX_DEPTH = 20
MAX_PARTS = 200
# Of the message as it is sent, since the parser makes an object of each line.
MAX_RAW_LINES = 300_000
MAX_HEADER_BYTES = 1_000_000
# Of its HTML and of its plain text, quotes included. Reading takes time for each of these.
MAX_CHARACTERS = 1_000_000
MAX_LINES_AND_TAGS = 50_000


class Limit(StrEnum):
    SIZE = "size"
    DEPTH = "depth"
    PARTS = "parts"


class Unreadable(Exception):
    def __init__(self, limit: Limit) -> None:
        super().__init__(limit)
        self.limit = limit
