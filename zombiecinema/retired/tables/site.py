"""Released names of the site's own modules."""

MOVED: dict[str, str] = {}
