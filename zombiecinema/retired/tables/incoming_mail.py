"""Released names of the inbox and of taking replies."""

MOVED: dict[str, str] = {}
