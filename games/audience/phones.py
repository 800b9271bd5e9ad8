"""Finds what looks like a phone number."""

import re
from collections.abc import Iterator

from games.lexicon.spans import Span

PHONE = re.compile(
    r"(?:\b(?:tel(?:efon)?|phone|mobile?|mob|handy|cell|fax|[tm](?=:))\.?:? *)?"
    r"(?<![\w.,:/-])(?P<number>[+(]{0,2}\d(?:[ \xa0./()–-]{0,3}\d){6,14})(?![\w:])",
    re.I,
)
# Dates, spans of years, large numbers and countdowns.
NO_PHONE = re.compile(
    r"\(?(?:\d\d?[./-] ?\d\d?[./-] ?\d{4}|\d{4}-\d\d-\d\d|[12]\d{3} ?[–-] ?[12]\d{3}"
    r"|[1-9]\d{0,2}(?:\.\d{3})+|\d\d?(?:[ .–-]+\d)+)"
)
# What stays the same when a number is written with or without its area code.
TELLING_DIGITS = 7


def phones_in(text: str) -> Iterator[Span]:
    """Yields each number, with a label such as "Tel." unless that is a word of the sentence."""
    for phone in PHONE.finditer(text):
        if NO_PHONE.fullmatch(phone["number"]):
            continue
        start, (first, end) = phone.start(), phone.span("number")
        if text[start:first].strip().isalpha() and text[:start].rstrip(" ")[-1:].isalpha():
            start = first
        # A bracket that closes only after the number is the sentence's.
        yield start + (text[start] == "(" and ")" not in phone["number"]), end


def digits_of(number: str) -> str:
    """Returns what tells this number from others, however it is written."""
    return re.sub(r"\D", "", number)[-TELLING_DIGITS:]
