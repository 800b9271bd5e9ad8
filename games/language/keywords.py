"""Words as the search compares them: without case, accents or markup."""

import re
import unicodedata
from html import unescape

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
UNSPACED = "\u3041-\u3096\u30a1-\u30fa\u3400-\u9fff"
LETTER = rf"[^\W_{UNSPACED}]"
WORD = re.compile(rf"{LETTER}+|[{UNSPACED}]")
ACCENTS = re.compile("[\u0300-\u036f]")
# Enough for HTML from our own sanitiser.
TAG = re.compile(r'</?(\w+)(?:[^">]|"[^"]*")*>')
WITHIN_A_LINE = ("a", "code", "em", "s", "strong")
LONGEST_WORD = 30


def prose_in(html: str) -> str:
    text = TAG.sub(lambda tag: "" if tag[1] in WITHIN_A_LINE else " ", html)
    return " ".join(unescape(text).split())


def plain(text: str) -> str:
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def keywords(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in WORD.findall(plain(text))]
