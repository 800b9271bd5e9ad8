"""Takes X-cards out of a message before anything else reads it, so no record of it has them."""

import re

from games.language.parse import commands_in, normalise
from games.language.words import Verb, spell

NUMBERS = re.compile(r"(?:(?:posts?|beitrag|and|und|[\s,&#])*+\d{1,7}\b)++[\s,.:;–—-]*", re.I)
WITHOUT_SLASH = re.compile(r"\s*x[ -]?(?:card|karte) #?\d{1,7}\.?\s*", re.I)


def split_xcards(text: str) -> tuple[list[int] | None, str]:
    """The posts that the message X-cards, or None if it has no X-card; and all its other words."""
    posts: list[int] | None = None
    kept = []
    for line in normalise(text).split("\n"):
        commands = commands_in(f"/{line.strip()}" if WITHOUT_SLASH.fullmatch(line) else line)
        if all(command.verb is not Verb.XCARD for command in commands):
            kept.append(line)
            continue
        posts = posts or []
        for command in commands:
            if command.verb is not Verb.XCARD:
                kept.append(spell(command.verb, command.argument) if command.verb else line)
            elif numbers := NUMBERS.match(command.argument):
                posts += map(int, re.findall(r"\d+", numbers[0]))
                kept.append(command.argument[numbers.end() :].lstrip("/*_`"))
    return posts, "\n".join(kept).strip()
