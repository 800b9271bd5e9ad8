"""Keeps a film's words findable. Under the film's lock."""

from games.language.keywords import keywords, prose_in
from games.models import Game, Post, Vocabulary
from games.rules.state import Kind


def index_premise(game: Game) -> None:
    Vocabulary.objects.create(game=game)
    _learn(game.pk, "story", f"{game.title} {game.setting} {game.opening}")


def index_post(post: Post) -> None:
    column = "talk" if post.kind == Kind.TALK else "story"
    _learn(post.game_id, column, f"{post.title} {prose_in(post.html)}")


def _learn(game_id: int, column: str, text: str) -> None:
    row = Vocabulary.objects.filter(game=game_id)
    known: str = row.values_list(column, flat=True).get()
    if new := set(keywords(text)).difference(known.split()):
        row.update(**{column: f"{known}{' '.join(sorted(new))} "})
