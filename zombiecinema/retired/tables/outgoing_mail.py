"""Released names of the outbox, delivery and the clock."""

MOVED: dict[str, str] = {}
