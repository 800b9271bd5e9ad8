"""Parts of the letters of release 0.1.0."""

from games.letters.content import Content, Link
from games.lexicon.verbs import Trait, Verb, has

DECLINES = tuple(verb for verb in Verb if has(verb, Trait.DECLINES))
JUST_WRITE = tuple(verb for verb in Verb if has(verb, Trait.JUST_WRITE))


def _other_moves(content: Content) -> dict[str, list[Link]]:
    rows: dict[str, list[Link]] = {}
    for choice in content.other_choices:
        for link in choice.links:
            rows.setdefault(link.row, []).append(link)
    return dict(sorted(rows.items(), key=lambda row: not row[0]))


other_moves = property(_other_moves)
