"""Which parts of a message are its body, and which are attachments."""

import mimetypes
from collections.abc import Iterator

from zombiecinema.mailroom.reading import headers, lines, richtext
from zombiecinema.mailroom.reading.limits import (
    MAX_CHARACTERS,
    MAX_LINES_AND_TAGS,
    Limit,
    Unreadable,
)
from zombiecinema.mailroom.reading.lines import Line
from zombiecinema.mailroom.reading.mime import Part

_TEXT = ("text/plain", "text/html")
_NOT_FROM_THE_WRITER = ("signature", "delivery-status", "rfc822-headers", "email-reaction+json")


def renditions(mail: Part) -> Iterator[tuple[str, list[Line]]]:
    """The body's whole text and its lines: as HTML first, then as plain text if it has both.

    HTML goes first because it holds the writer's own line breaks, bold and italics. One of
    the two is enough if the other is too long to read; if both are, this raises `Unreadable`.
    """
    rich, plain = _text_parts(mail, "text/html"), _text_parts(mail, "text/plain")
    choices = [rich] if plain == rich else [rich, plain]
    if not (readable := list(filter(_is_short_enough, choices))):
        raise Unreadable(Limit.SIZE)
    for parts in readable:
        if _is_stub(parts) and len(readable) < len(choices):
            raise Unreadable(Limit.SIZE)
        yield _rendition(parts)


def attachments(mail: Part) -> tuple[str, ...]:
    shown = {*_text_parts(mail, "text/html"), *_text_parts(mail, "text/plain")}
    return tuple(
        _file_name(part) or "unnamed" + (mimetypes.guess_extension(part.type) or "")
        for part in mail.walk()
        if part not in shown
        and not part.type.startswith("multipart/")
        and not part.type.endswith(_NOT_FROM_THE_WRITER)
        and (_is_attached(part) or _file_name(part) or not part.type.startswith("text/"))
    )


def _is_short_enough(parts: list[Part]) -> bool:
    characters = pieces = 0
    for part in parts:
        text = part.text()
        characters += len(text)
        pieces += text.count("\n") + (text.count("<") if part.type == "text/html" else 0)
    return characters <= MAX_CHARACTERS and pieces <= MAX_LINES_AND_TAGS


def _is_stub(parts: list[Part]) -> bool:
    """Whether it is empty, or says only "Please view this message as HTML"."""
    text = "".join(part.text() for part in parts).strip()
    return not text or (len(text) < 200 and "html" in text.lower())


def _rendition(parts: list[Part]) -> tuple[str, list[Line]]:
    texts: list[str] = []
    found: list[Line] = []
    for part in parts:
        text = part.text()
        if part.type == "text/html":
            new = richtext.to_lines(text)
            text = "\n".join(line.source for line in new)
        elif part.headers.parameter("content-type", "format").lower() == "flowed":
            delsp = part.headers.parameter("content-type", "delsp").lower() == "yes"
            text = lines.unflow(text, delete_space=delsp)
            new = lines.from_text(text)
        else:
            new = lines.from_text(text)
        texts.append(text.strip("\n"))
        found += [*new, lines.BLANK]
    return "\n\n".join(filter(None, texts)), found


def _text_parts(part: Part, preferred: str, *, leading: bool = True) -> list[Part]:
    if not part.type.startswith("multipart/"):
        # Some clients give the body itself a file name.
        is_file = _is_attached(part) or (not leading and _file_name(part))
        return [part] if part.type in _TEXT and not is_file else []
    if part.type == "multipart/alternative":
        choices = [_text_parts(child, preferred, leading=leading) for child in part.children]
        return max(choices, key=lambda parts: (any(p.type == preferred for p in parts), len(parts)))
    found: list[Part] = []
    for child in part.children:
        found += _text_parts(child, preferred, leading=leading and not found)
    return found


def _is_attached(part: Part) -> bool:
    return part.headers.keyword("content-disposition") == "attachment"


def _file_name(part: Part) -> str:
    name = part.headers.parameter("content-disposition", "filename")
    return headers.decoded(name or part.headers.parameter("content-type", "name"))
