"""A blurb knows a post's emphasis, and no other markup: it also stands where a link can't."""

import re

from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from games.audience.prose import text_of

# As in a post, stars inside a word stay.
EMPHASIS = re.compile(r"(?<![\w*~])(\*{1,3}|_{1,3}|~~)(?![\s*_~])(.+?)(?<![\s*_~])\1(?![\w*~])")
TAGS = {1: ("em",), 2: ("strong",), 3: ("strong", "em")}


def html_of(blurb: str) -> SafeString:
    lines = (_emphasised(escape(line)) for line in blurb.split("\n"))
    return mark_safe("<br>".join(lines))


def plain(blurb: str) -> str:
    return text_of(html_of(blurb))


def _emphasised(html: str) -> str:
    def tagged(found: re.Match[str]) -> str:
        inside = _emphasised(found[2])
        for tag in ("s",) if found[1] == "~~" else TAGS[len(found[1])]:
            inside = f"<{tag}>{inside}</{tag}>"
        return inside

    return EMPHASIS.sub(tagged, html)
