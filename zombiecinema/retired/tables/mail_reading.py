"""Released names of the mail reader."""

MOVED: dict[str, str] = {}
