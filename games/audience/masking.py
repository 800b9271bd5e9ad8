"""Keeps addresses from the public. A mail's signature can carry one into a post."""

import re

MASK = "[…]"
# Also as it would stand in a link.
ADDRESS = re.compile(r"[\w.+'-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
LINK = re.compile(r'<a\b((?:[^">]|"[^"]*")*)>(.*?)</a>', re.S)


def masked(text: str) -> str:
    return ADDRESS.sub(MASK, text) if "@" in text or "%40" in text else text


def masked_html(html: str) -> str:
    """Masks mail addresses in sanitised HTML. A link that holds one is a link no more."""
    if masked(html) == html:
        return html
    return masked(LINK.sub(lambda link: link[2] if ADDRESS.search(link[1]) else link[0], html))
