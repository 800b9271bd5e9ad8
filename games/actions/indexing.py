"""Keeps a film's words findable. Under the film's lock."""

from games.language.keywords import keywords, prose_in
from games.models import Game, Post, Vocabulary
from games.rules.state import Kind


def index_film(game: Game) -> None:
    """Rebuilds the film's search row, so that words erased from the film are forgotten too."""
    premise = Game.objects.values_list("title", "setting", "opening").get(pk=game.pk)
    words = {"story": set(keywords(" ".join(premise))), "talk": set()}
    for post in game.posts.all():
        words[_column(post)] |= _words(post)
    spelt = {column: f" {_spaced(found)}" for column, found in words.items()}
    Vocabulary.objects.update_or_create(game=game, defaults=spelt)


def index_post(post: Post) -> None:
    row, column = Vocabulary.objects.filter(game=post.game_id), _column(post)
    for known in row.values_list(column, flat=True):
        if new := _words(post).difference(known.split()):
            row.update(**{column: known + _spaced(new)})


def _column(post: Post) -> str:
    return "talk" if post.kind == Kind.TALK else "story"


def _words(post: Post) -> set[str]:
    return set(keywords(f"{post.title} {prose_in(post.html)}"))


def _spaced(words: set[str]) -> str:
    return "".join(f"{word} " for word in sorted(words))
