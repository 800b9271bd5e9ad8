"""Lays a chat's news out as one message that its service takes."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _

from games.audience.bulletin import Item, Turn
from games.audience.masking import masked
from games.channels.dialects import Dialect
from games.lexicon.text import join, one_line
from games.models import Game

LONGEST_TITLE = 80
# A post is cut no shorter than this. Older news is left out instead.
SHORTEST_EXCERPT = 150
MOST_ITEMS = 30


def bundle(
    dialect: Dialect, game: Game, items: list[Item], turns: list[Turn], ids: Mapping[int, str]
) -> str:
    """`ids` are those to mention, by seat. What does not fit is left to the link at the end."""
    head = dialect.bold(dialect.text(_cut(one_line(masked(game.title)), LONGEST_TITLE)))
    waiting = [_turn(dialect, turn, ids.get(turn.seat.pk, "")) for turn in turns]
    foot = [*[_("Waiting for:")] * bool(turns), *waiting, dialect.link(game.url)]
    attempts = ("\n".join([head, *body, *foot]) for body in _ever_shorter(dialect, items))
    return next(filter(dialect.fits, attempts), f"{head}\n{foot[-1]}")


def _ever_shorter(dialect: Dialect, items: list[Item]) -> Iterator[list[str]]:
    """Yields the news whole, then with shorter posts, then without its oldest items."""
    earlier = [_("Earlier news is on the site.")]
    kept, most = items[-MOST_ITEMS:], dialect.longest
    while True:
        yield earlier * (len(kept) < len(items)) + [_item(dialect, item, most) for item in kept]
        if most > SHORTEST_EXCERPT:
            most = max(SHORTEST_EXCERPT, most * 9 // 10)
        elif kept:
            # A roll or a death outlasts the posts around it.
            oldest = next((item for item in kept if item.story), kept[0])
            kept = [item for item in kept if item is not oldest]
        else:
            return


def _item(dialect: Dialect, item: Item, most: int) -> str:
    line = dialect.text(one_line(item.line))
    lines = (each.strip() for each in _cut(item.story, most).split("\n"))
    quoted = (f"> {dialect.text(each)}" for each in lines if each)
    return "\n".join([dialect.bold(line), *quoted]) if item.story else line


def _turn(dialect: Dialect, turn: Turn, chat_id: str) -> str:
    who = join(dialect.text(turn.who), chat_id and dialect.mention(chat_id), between=" ")
    until = _("until {time}").format(time=dialect.time(turn.deadline)) if turn.deadline else ""
    return join(f"• {who}", join(turn.what, until, between=", "), between=" – ")


def _cut(words: str, most: int) -> str:
    """Ends after a whole word, where there is one near."""
    if len(words) <= most:
        return words
    space = words.rfind(" ", most * 3 // 4, most)
    return f"{words[: space if space > 0 else most - 1]}…"
