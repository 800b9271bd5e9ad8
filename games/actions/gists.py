"""Keeps the gist of each film that its players have made public. Under the film's lock."""

from games.audience import searchable
from games.language.gist import Summary
from games.models import Game, Gist, Post
from games.rules.state import Kind


def rebuild(game: Game) -> None:
    # Afresh, since its caller may have changed the row by a query.
    game = Game.objects.get(pk=game.pk)
    if not game.agreed_at:
        Gist.objects.filter(game=game).delete()
        return
    summary = Summary()
    summary.add(searchable.premise_of(game, public=True), counts=False)
    for _number, _kind, text in searchable.posts_of(game, public=True):
        summary.add(text)
    Gist.objects.update_or_create(game=game, defaults=summary.fields)


def add(post: Post) -> None:
    """Adds a post's phrases. New words for an old post leave the film's length as it is."""
    if post.kind != Kind.TALK and post.game.agreed_at:
        row = Gist.objects.filter(game=post.game_id)
        for gist in row:
            summary = Summary(bytearray(gist.phrases), gist.words, gist.common)
            summary.add(searchable.titled(post.title, post.html), counts=not post.edited_at)
            row.update(**summary.fields)
