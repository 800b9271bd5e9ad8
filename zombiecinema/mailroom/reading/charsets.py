"""Bytes to text, whether the charset is declared rightly, wrongly or not at all."""

import codecs
import re
from contextlib import suppress
from encodings.aliases import aliases

from charset_normalizer import from_bytes

# Labels that Python lacks, and labels that mailers put on a larger charset.
_MEANT = {
    "latin_1": "cp1252",
    "iso8859_9": "cp1254",
    "iso_8859_8_i": "iso8859_8",
    "iso_8859_8_e": "iso8859_8",
    "iso_8859_6_i": "iso8859_6",
    "windows_874": "cp874",
    "tis_620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
    "windows_949": "cp949",
    "shift_jis": "cp932",
    "sjis": "cp932",
    "windows_31j": "cp932",
    "big5": "cp950",
    "iso2022_jp": "iso2022_jp_ext",
}
# Python also has codecs such as punycode and zlib, which no sender may choose.
_CHARSET = re.compile(r"cp\d+|iso(8859|2022)_\w+|utf_\w+|koi8_\w|euc_\w+|mac_\w+|gb18030|big5hkscs")
_GUESSES = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874", "cp1250", "cp1252"]
_GUESSES += ["cp932", "euc_jp", "gb18030", "cp950", "cp949"]
_SAMPLE_BYTES = 20_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf_32"),
    (codecs.BOM_UTF32_BE, "utf_32"),
    (codecs.BOM_UTF16_LE, "utf_16"),
    (codecs.BOM_UTF16_BE, "utf_16"),
)
_UNSTORABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffc]+")
_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


def decode(data: bytes, label: str = "") -> str:
    return storable(_decode(data, _codec(label)))


def storable(text: str) -> str:
    """Text without control characters and lone surrogates, which databases refuse."""
    return _UNSTORABLE.sub("", text)


def _codec(label: str) -> str:
    name = re.sub(r"[^a-z0-9]+", "_", label[:40].lower()).strip("_").removeprefix("x_")
    name = aliases.get(name, name)
    name = _MEANT.get(name, name)
    return name if _CHARSET.fullmatch(name) else ""


def _decode(data: bytes, codec: str) -> str:
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return data.decode(marked, "replace")
    if codec.startswith(("utf_16", "utf_32")) and data.isascii() and b"\0" not in data:
        codec = ""
    if b"\x1b$B" in data and not codec.startswith("iso2022"):
        codec = "iso2022_jp_ext"
    # Text in another 8-bit charset is almost never valid UTF-8, so UTF-8 overrules the label.
    seven_bit = codec.startswith(("iso2022", "utf_7")) and data.isascii()
    candidates = [codec, "utf_8"] if seven_bit or b"\0" in data else ["utf_8", codec]
    for candidate in candidates:
        if candidate and (candidate != "cp1252" or _looks_western(data)):
            with suppress(UnicodeError, LookupError):
                return data.decode(candidate)
    return _salvage(data, codec)


def _salvage(data: bytes, codec: str) -> str:
    sample = data[:_SAMPLE_BYTES]
    if codec not in ("", "utf_8", "cp1252"):
        with suppress(UnicodeError, LookupError):
            if sample.decode(codec, "replace").count("\ufffd") <= 1 + len(sample) // 100:
                return data.decode(codec, "replace")
    as_utf8 = sample.decode("utf_8", "replace")
    broken = as_utf8.count("\ufffd")
    sound = len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) - broken
    if sound >= broken:
        return data.decode("utf_8", "surrogateescape").translate(_STRAY_BYTES)
    if not _looks_western(data) and (guess := from_bytes(sample, cp_isolation=_GUESSES).best()):
        return data.decode(guess.encoding, "replace")
    return data.decode("cp1252", "replace")


def _looks_western(data: bytes) -> bool:
    """Western languages scatter their accents; other scripts fill whole words with high bytes."""
    sample = data[:_SAMPLE_BYTES]
    high = len(re.findall(rb"[\x80-\xff]", sample))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{4,}", sample)))
    return in_runs < 10 or in_runs * 3 < high
