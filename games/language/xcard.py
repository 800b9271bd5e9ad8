"""Takes X-cards out of a message before anything else reads it, so no record of it has them."""

import re

from games.language.parse import commands_in
from games.lexicon import either
from games.lexicon.text import normalise
from games.lexicon.verbs import Verb, find_verb, spell

NUMBERS = re.compile(
    rf"(?>(?:(?>(?:{either('numbered', 'and')}|[\s,&#])*)\d{{1,7}}\b)+)[\s,.:;–—-]*", re.I
)
WITHOUT_SLASH = re.compile(
    rf"[\s\"“„]*(x[ -]?[^\W\d]{{1,20}})((?: {either('for', 'numbered')})* #?\d{{1,7}})?[\s.!\"”“]*",
    re.I,
)


def split_xcards(text: str) -> tuple[list[int] | None, str]:
    """Returns the posts that a message X-cards, or None if it has no X-card; and the rest."""
    posts: list[int] | None = None
    kept = []
    for line in normalise(text).split("\n"):
        commands = commands_in(_with_its_slash(line))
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


def _with_its_slash(line: str) -> str:
    bare = WITHOUT_SLASH.fullmatch(line)
    if not bare or find_verb(bare[1]) is not Verb.XCARD:
        return line
    return spell(Verb.XCARD, *(bare[2] or "").split()[-1:])
