"""Words as the search compares them: without case, accents or markup."""

import re
import unicodedata
from html import unescape

WORD = re.compile(r"[^\W_]+")
ACCENTS = re.compile("[\u0300-\u036f]")
# Enough for HTML from our own sanitiser.
TAG = re.compile(r'</?(\w+)(?:[^">]|"[^"]*")*>')
WITHIN_A_LINE = ("a", "code", "em", "strong")
LONGEST_WORD = 30


def prose_in(html: str) -> str:
    text = TAG.sub(lambda tag: "" if tag[1] in WITHIN_A_LINE else " ", html)
    return " ".join(unescape(text).split())


def keywords(text: str) -> list[str]:
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return [word[:LONGEST_WORD] for word in WORD.findall(plain)]
