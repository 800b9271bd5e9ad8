"""The lines of a body. Plain text and HTML both become these, and are trimmed by the same rules."""

import re
from enum import Enum, auto
from typing import NamedTuple

from zombiecinema.mailroom.reading.marker import MARKER


class Role(Enum):
    """What a client's HTML says that a line is."""

    CITATION = auto()
    ATTRIBUTION = auto()
    HEADER = auto()
    SIGNATURE = auto()


class Line(NamedTuple):
    source: str  # As Markdown, quote marks included.
    text: str  # Without quote marks and outer white space.
    depth: int = 0
    role: Role | None = None
    exact: bool = False  # The writer ended this line, not a client that wraps.


BLANK = Line("", "")
COMMAND = re.compile(r"(?>[\s*_`]*)/(?>[*_]*)[^\W\d_]")
_QUOTE_MARKS = re.compile(r" {0,3}(?!>[_.]+<|>:-?[()D])(?>(?:>[ \xa0]{0,2}(?=>)|>)+)")
_INVISIBLE = " \t\xa0\u200b\u200e\u200f\u202f\u3000"
_BRACKET_ON_NEXT_LINE = re.compile(
    r"(<[^\s<>@]{1,80}@[^\s<>]{1,80}) ?\n(?:> ?)*?>(?=[^\n]{0,40}:\n)"
)
# French sets a space before the colon, and clients wrap there.
_COLON_ON_NEXT_LINE = re.compile(r"(?<=écrit) ?\n(?:> ?){0,8}:(?=\n)")
_PICTURE_FILE = r"[^\[\]<>\n]{1,200}\.(?i:png|jpe?g|gif|heic|webp|svg|bmp|tiff?|pdf|mov|mp4)"
_PLACEHOLDER = (
    r"\[(?:cid:[^\]\s]{1,200}|image: [^\[\]]{0,200}|signature_\d+"
    rf"|{_PICTURE_FILE}(?:[?@][^\]\s]{{0,200}})?"
    r"|(?i:(?:inline[ -]|embedded |eingebettetes )?(?:image|bild|grafik|photo|foto|logo)(?: \d+)?"
    r"|(?:image removed by sender|(?:das )?bild (?:wurde )?vom absender entfernt)[^\[\]]{0,200}"
    r"|[^\[\]]{0,200}(?:automatically generated|generated with \w+ confidence|may be incorrect"
    r"|automatisch generierte beschreibung|können fehlerhaft sein)\.?))\](?!\()"
    rf"|<<?(?!http){_PICTURE_FILE}>>?|\((?:See attached file|Siehe angehängte Datei): [^()\n]+\)"
)
_PICTURES = re.compile(
    rf"^(?: ?(?:{_PLACEHOLDER})(?: ?<https?://[^<>\s]+>)?)+ *(?:\n|\Z)| ?(?:{_PLACEHOLDER})",
    re.M,
)
_LINKED_ADDRESS = re.compile(r"(?<=\w)<(?:mailto|tel):[^<>\s?]{1,200}>")


def from_text(text: str) -> list[Line]:
    # Gmail wraps an attribution before its ">", which then looks like a quote.
    text = _BRACKET_ON_NEXT_LINE.sub(r"\1>", text)
    text = _COLON_ON_NEXT_LINE.sub(":", text)
    text = _PICTURES.sub("", text)
    text = re.sub(r"\n{3,}", "\n\n", text)
    return [line(source) for source in marker_on_own_line(text).split("\n")]


def line(source: str, role: Role | None = None, *, exact: bool = False) -> Line:
    if not source:
        return BLANK
    if ">" in source and (marks := _QUOTE_MARKS.match(source)):
        return Line(
            source, source[marks.end() :].strip(_INVISIBLE), marks[0].count(">"), role, exact
        )
    return Line(source, source.strip(_INVISIBLE), 0, role, exact)


def unquoted(quoted: Line) -> Line:
    return Line(quoted.text, quoted.text, exact=quoted.exact)


def without_noise(text: str) -> str:
    """Text without the stand-ins that clients write for pictures and linked addresses."""
    return _LINKED_ADDRESS.sub("", _PICTURES.sub("", text))


def marker_on_own_line(text: str) -> str:
    """Break the line before a marker that a writer or a client ran something into."""
    if "Cinema" not in text:
        return text
    return "\n".join(map(_break_before_marker, text.split("\n")))


def _break_before_marker(source: str) -> str:
    if not (marker := MARKER.search(source)):
        return source
    before, after = source[: marker.start()].rstrip("*_ "), source[marker.end() :]
    merely_mentioned = re.search(r"\S", after.strip("*_")) and not before.endswith(":")
    if merely_mentioned or not re.search(r"\w", before):
        return source
    return f"{before}\n{'> ' * line(source).depth}{source[marker.start() :]}"


def unflow(text: str, *, delete_space: bool) -> str:
    """Undo format=flowed (RFC 3676), where a trailing space marks a line that goes on."""
    pieces: list[str] = []
    open_depth = None
    for source in text.split("\n"):
        content = source.lstrip(">")
        depth = len(source) - len(content)
        content = content.removeprefix(" ")
        if depth != open_depth or content in ("", "-- ") or COMMAND.match(content):
            pieces.append("\n" + ">" * depth + " " if depth else "\n")
        flows = content.endswith(" ") and content != "-- " and not content.isspace()
        pieces.append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows else None
    return "".join(pieces)[1:]
