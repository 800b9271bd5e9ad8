"""Bytes to text that a database can store."""

import re

import webencodings
from bs4 import UnicodeDammit
from ftfy import fix_encoding

# Mending takes up to two seconds a megabyte, so only so many characters are mended.
MOST_MENDED = 100_000
# Text in these is valid UTF-8 as well, so their label has to come first.
_PASSES_FOR_UTF8 = re.compile(r"utf-?7|utf-?16[bl]e|2022", re.I)
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffc]+")


def decode(data: bytes, label: str = "") -> str:
    """Decode by the first encoding that fits. UTF-8 is before the label, which is often wrong."""
    if not data:
        return ""
    first = label if _PASSES_FOR_UTF8.search(label) else "iso2022_jp_ext"
    as_browsers_read_it = webencodings.lookup(label)
    declared = as_browsers_read_it.codec_info.name if as_browsers_read_it else label
    encodings = [first, "utf-8", declared, "sloppy-windows-1252"]
    text = UnicodeDammit(data, encodings).unicode_markup or ""
    # One stray byte, as from a gateway's footer, makes all the UTF-8 around it read as 1252.
    return storable(fix_encoding(text[:MOST_MENDED]) + text[MOST_MENDED:])


def storable(text: str) -> str:
    """Text without control characters and lone surrogates, which databases refuse."""
    return _UNSTORABLE.sub("", text)
