"""Released names of the command language, the actions and the film's pages."""

MOVED: dict[str, str] = {}
