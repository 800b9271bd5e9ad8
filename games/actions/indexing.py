"""Keeps a film's words findable. Under the film's lock."""

from django.db.models import TextField, Value
from django.db.models.functions import Concat

from games.actions import gists
from games.audience.searchable import PREMISE
from games.language.keywords import prose_in
from games.language.query import vocabulary_of
from games.models import Cut, Game, Post, Vocabulary
from games.rules.state import Kind

POSTS_BETWEEN_MERGES = 100


def index_film(game: Game) -> None:
    """Rebuilds the film's search row, so that words erased from the film are forgotten too."""
    premise = Game.objects.values_list(*PREMISE).get(pk=game.pk)
    titles = Cut.objects.filter(post__game=game).values_list("title", flat=True)
    words = {"story": vocabulary_of(" ".join([*premise, *titles])), "talk": set()}
    for post in game.posts.all():
        words[_column(post)] |= _words(post)
    spelt = {column: f" {_spaced(found)}" for column, found in words.items()}
    emptied = {f"latest_{column}": " " for column in words}
    Vocabulary.objects.update_or_create(game=game, defaults=spelt | emptied)
    gists.rebuild(game)


def index_post(post: Post) -> None:
    """Adds a post's words to the latest, which a framing or every hundredth post merges in."""
    row, latest = Vocabulary.objects.filter(game=post.game_id), f"latest_{_column(post)}"
    row.update(**{latest: Concat(latest, Value(_spaced(_words(post))), output_field=TextField())})
    if post.kind in (Kind.FRAME, Kind.CREDITS) or post.number % POSTS_BETWEEN_MERGES == 0:
        for words in row:
            words.story = f" {_spaced({*words.story.split(), *words.latest_story.split()})}"
            words.talk = f" {_spaced({*words.talk.split(), *words.latest_talk.split()})}"
            words.latest_story = words.latest_talk = " "
            words.save()
    gists.add(post)


def _column(post: Post) -> str:
    return "talk" if post.kind == Kind.TALK else "story"


def _words(post: Post) -> set[str]:
    return vocabulary_of(f"{post.title} {prose_in(post.html)}")


def _spaced(words: set[str]) -> str:
    return "".join(f"{word} " for word in sorted(words))
