"""Keeps addresses from the public. A mail's signature can carry one into a post."""

import re

from games.audience.prose import replaced, text_of

MASK = "[…]"
# Also as it would stand in a link, or with Markdown's stars in it.
ADDRESS = re.compile(
    r"[\w.+'-](?:[\w.+'*-]{0,70})(?:@|%40)[\w*-]{1,67}(?:\.\*{0,3}[\w-](?:\*{0,3}[\w-]){0,62}){1,8}"
)
LINK = re.compile(r'<a\b((?:[^">]|"[^"]*")*)>(.*?)</a>', re.S)


def masked(text: str) -> str:
    return ADDRESS.sub(MASK, text) if _may_have_address(text) else text


def masked_html(html: str) -> str:
    """Masks mail addresses in sanitised HTML, across tags. A link that holds one is one no more."""
    if not _may_have_address(html):
        return html
    html = LINK.sub(lambda link: link[2] if ADDRESS.search(link[1]) else link[0], html)
    return replaced(html, ((*found.span(), MASK) for found in ADDRESS.finditer(text_of(html))))


def _may_have_address(text: str) -> bool:
    return "@" in text or "%40" in text
