"""What becomes of the words in a held message."""

from games.language.parse import Part, parse
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, has

# The rest of a naming command's line is no prose, unless it has more words than this.
LONGEST_NAMING = 3


def prose_of(text: str) -> list[str]:
    """Returns a message's own words, without its commands."""
    return [words for part in parse(text) for words in _words(part) if words]


def as_table_talk(text: str) -> str:
    return join(*(words for part in parse(text) if not _is_private(part) for words in _words(part)))


def has_private_part(text: str) -> bool:
    return any(map(_is_private, parse(text)))


def is_worth_holding(text: str) -> bool:
    """Whether a message does more than call up another held one, which it would then bury."""
    return any(part.prose or (part.verb and not _only_calls(part)) for part in parse(text))


def _only_calls(part: Part) -> bool:
    return has(part.verb, Trait.ABOUT_HELD) or part.verb is Verb.UNDO


def _is_private(part: Part) -> bool:
    # A mistyped command may have been meant as a private one.
    return has(part.verb, Trait.PRIVATE) or bool(part.unknown and part.argument)


def _words(part: Part) -> tuple[str, str]:
    naming = has(part.verb, Trait.NAMING) and len(part.argument.split()) <= LONGEST_NAMING
    # "/challenge Bob" alone has no words of its own either.
    naming |= part.verb is Verb.CHALLENGE and len(part.argument.split()) == 1
    return "" if naming else part.argument, part.text
