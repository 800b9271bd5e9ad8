"""How 0.1.0's search found a word in a text."""

import re

from games.language.keywords import LETTER

WORD_OR_NOT = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+)")


def finder(keyword: str, whole: bool) -> re.Pattern[str]:
    """Finds it in plain text, as a word or as the beginning of one."""
    if not re.match(LETTER, keyword):
        return re.compile(keyword)
    return re.compile(f"{keyword}(?<!{LETTER}{keyword})" + f"(?!{LETTER})" * whole)
