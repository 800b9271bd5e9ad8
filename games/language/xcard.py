"""Takes X-cards out of a message before anything else reads it, so no record of it has them."""

from games.language.last_word import leading_number
from games.language.parse import commands_in, normalise
from games.language.words import Verb, spell


def split_xcards(text: str) -> tuple[list[int], str]:
    """The posts that the message X-cards, and all its other words."""
    posts, kept = [], []
    for line in normalise(text).split("\n"):
        commands = commands_in(line)
        if all(command.verb is not Verb.XCARD for command in commands):
            kept.append(line)
            continue
        for command in commands:
            if command.verb is Verb.XCARD:
                number, rest = leading_number(command.argument)
                posts.append(number)
                kept.append(rest)
            elif command.verb:
                kept.append(spell(command.verb, command.argument))
    return posts, "\n".join(kept).strip()
