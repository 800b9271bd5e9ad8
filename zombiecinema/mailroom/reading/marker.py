"""The lines that start every mail we send."""

import re

NAME = "Zombie Cinema"
START = r"==\s?Zombie\sCinema\s?:"
MARKER = re.compile(rf"{START}[^=\n]{{1,120}}==")
# Clients quote it, indent it, and spell its HTML styling as Markdown.
_DECORATION = r"(?>[\s>|*_#\ufeff\u200b-\u200f]*)"
_WHOLE = re.compile(_DECORATION + MARKER.pattern + _DECORATION)
_BEGUN = re.compile(_DECORATION + START)
# The line above the marker, which an inbox shows as the letter's preview.
PREVIEW = re.compile(r"[*_]*(?:Your move|No move needed|Du bist dran|Nichts zu tun):.{0,90}$")


def is_marker(line: str) -> bool:
    """Whether this line is our marker, in any language, quoted or not."""
    return bool(_WHOLE.fullmatch(line))


def begins_with_marker(line: str) -> bool:
    """Also true of a marker that a client wrapped, or ran into the text after it."""
    return "==" in line and bool(_BEGUN.match(line))
