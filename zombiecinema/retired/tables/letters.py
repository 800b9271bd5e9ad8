"""Released names of what letters say."""

MOVED: dict[str, str] = {}
