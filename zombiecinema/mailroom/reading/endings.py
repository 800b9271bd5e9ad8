"""How a writer's earlier mails ended, kept as digests so that none of their words is stored."""

import hashlib
from collections.abc import Iterable, Sequence

from zombiecinema.mailroom.reading.lines import COMMAND
from zombiecinema.mailroom.reading.sent import words

Ending = tuple[str, ...]

_MOST_MAILS = 5
_MOST_LINES = 25
_SHORTEST_STORY_LINE = 2


def digest(text: str) -> str:
    return hashlib.sha256(" ".join(words(text)).encode()).hexdigest()[:12]


def paragraph_digest(texts: Sequence[str]) -> str:
    """The same however the paragraph is wrapped, and never the same as a line's."""
    return "p" + digest(" ".join(texts))


def of_mail(texts: Sequence[str], last_paragraph: Sequence[str]) -> Ending:
    """`texts` are all its lines. `last_paragraph` is the last that was not a plain signature."""
    lines = map(digest, (_opening(texts), *texts[-_MOST_LINES:]))
    return tuple(dict.fromkeys([*lines, paragraph_digest(last_paragraph)]))


def with_newest(earlier: Iterable[Ending], newest: Ending) -> list[Ending]:
    return [*(ending for ending in earlier if ending != newest), newest][-_MOST_MAILS:]


def of_other_mails(endings: Iterable[Ending], texts: Sequence[str]) -> list[Ending]:
    """Without the mails that opened alike, since a story that is sent again is no signature."""
    opening = _opening(texts)
    is_story = len(words(opening)) >= _SHORTEST_STORY_LINE
    return [ending for ending in endings if not (is_story and digest(opening) in ending)]


def _opening(texts: Sequence[str]) -> str:
    return next((text for text in texts if not COMMAND.match(text)), "")
