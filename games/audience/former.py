"""What is still a player's own in a film that they have left: their words, and no one else's."""

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Post, Seat
from zombiecinema.accounts.models import Player


def own_posts(seat: Seat) -> QuerySet[Post]:
    """Returns the standing posts that the seat's player wrote in its film, from any seat."""
    posts = seat.game.posts.filter(seat__player=seat.player_id, status=Post.Status.STANDING)
    return posts.select_related("seat__player").prefetch_related("revisions").order_by("number")


def left_with_words(player: Player) -> list[Seat]:
    """Lists a seat for each film that the player has left, and in which posts of theirs stand."""
    standing = Post.objects.filter(
        game=OuterRef("game"), seat__player=player, status=Post.Status.STANDING
    )
    seats = player.seats.filter(Exists(standing)).select_related("game").order_by("pk")
    latest = {seat.game_id: seat for seat in seats}
    return [seat for seat in latest.values() if seat.has_left]
