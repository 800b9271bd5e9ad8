"""What becomes of the words in a held message."""

from games.language.parse import Part, join, parse
from games.language.words import Verb

PRIVATE = (Verb.AVOID, Verb.OFFSCREEN, Verb.ORDER, Verb.XCARD, Verb.INVITE, Verb.PUBLIC)
# The rest of their line is a name or a number, unless it is longer than this.
NAMING = (Verb.ALLY, Verb.SUPPORT, Verb.SACRIFICE, Verb.WITH, Verb.PERIL, Verb.OBJECT, Verb.VETO)
LONGEST_NAMING = 3


def prose_of(text: str) -> list[str]:
    """A message's own words, without its commands."""
    return [words for part in parse(text) for words in _words(part) if words]


def as_table_talk(text: str) -> str:
    return join(*(words for part in parse(text) if not _is_private(part) for words in _words(part)))


def has_private_part(text: str) -> bool:
    return any(map(_is_private, parse(text)))


def is_worth_holding(text: str) -> bool:
    """Not if all it did was to call up another held message, which it would then bury."""
    calls = (None, Verb.POST, Verb.OOC, Verb.YES, Verb.NO)
    return any(part.prose or part.verb not in calls for part in parse(text))


def _is_private(part: Part) -> bool:
    # A mistyped command may have been meant as a private one.
    return part.verb in PRIVATE or bool(part.unknown and part.argument)


def _words(part: Part) -> tuple[str, str]:
    naming = part.verb in (*NAMING, Verb.ORDER) and len(part.argument.split()) <= LONGEST_NAMING
    # "/challenge Bob" alone has no words of its own either.
    naming |= part.verb is Verb.CHALLENGE and len(part.argument.split()) == 1
    return "" if naming else part.argument, part.text
