"""Released names of reading plain words."""

MOVED: dict[str, str] = {}
