"""How long a message may be. This is checked first, since all other reading takes time by it."""

from django.utils.translation import gettext as _

from games.door.problem import Code, Problem
from games.language.arranging import MOST_PARTS
from games.language.parse import commands_in
from games.models.posts import LONGEST_POST

LONGEST_MESSAGE = 5 * LONGEST_POST
# Of a message with too many, so that one which is just over the limit is still held whole.
MOST_COMMANDS_HELD = 5 * MOST_PARTS


def clipped(text: str) -> tuple[str, Problem | None]:
    """Returns as much of a message as can be read and held; and why, if that is not all of it."""
    lines, commands = text[:LONGEST_MESSAGE].split("\n"), 0
    for number, line in enumerate(lines):
        if "/" in line and (commands := commands + len(commands_in(line))) > MOST_COMMANDS_HELD:
            limit = _("A message can hold {most} commands.").format(most=MOST_PARTS)
            return "\n".join(lines[:number]), _cut_short(limit)
    if len(text) > LONGEST_MESSAGE:
        limit = _("A message can hold {most} characters, and a post {post}.")
        return text[:LONGEST_MESSAGE], _cut_short(
            limit.format(most=LONGEST_MESSAGE, post=LONGEST_POST)
        )
    return text, None


def _cut_short(limit: str) -> Problem:
    held = _("Only the beginning of yours is held.")
    return Problem(f"{limit} {held}", code=Code.TOO_LONG)
