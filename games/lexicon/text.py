"""Compares, cleans and joins what people type."""

import re
import unicodedata

# Letters that Unicode does not take apart into a base and an accent, and typographic apostrophes.
UNACCENTED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"} | dict.fromkeys("’‘ʼ´`", "'")
)
UMLAUT_E = re.compile(r"(?<=[aou])e")


def fold(text: str) -> str:
    """Returns the text without case and accents, and with "ü" and "ue" alike."""
    if text.isascii():
        return UMLAUT_E.sub("", text.lower().replace("`", "'"))
    letters = unicodedata.normalize("NFKD", text.casefold().translate(UNACCENTED))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return UMLAUT_E.sub("", plain)


def one_line(text: str) -> str:
    """Returns a name or title without line breaks, control characters or direction overrides."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text).split())


def normalise(message: str) -> str:
    """Returns text that any database can store, with plain line breaks."""
    storable = message.encode(errors="replace").decode().replace("\0", "")
    return re.sub(r"\r\n?|[\u2028\u2029]", "\n", storable).lstrip("\ufeff")


def join(*texts: str, between: str = "\n\n") -> str:
    """Joins those of the texts that are not empty."""
    return between.join(text for text in texts if text)


def one_stop(sentences: str) -> str:
    """Returns our own words with one full stop where they end in a name such as "Ann W."."""
    return re.sub(r"(?<=\w)\.\.(?=\s|$)", ".", sentences)
