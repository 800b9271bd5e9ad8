"""What a moderator can do to posts, films and listings. Each says whether it changed anything.

None of it is a move: the rules never hear of it, and play goes on.
"""

from django.urls import reverse

from games.actions import listings, notices, posts, publishing
from games.actions.indexing import index_post
from games.actions.record import locked
from games.audience.consent import tally
from games.audience.tables import listing_of
from games.models import Game, Post, Removal, Revision, Seat
from games.models.tables import Listing
from zombiecinema.accounts import notes


def hide_post(post: Post) -> bool:
    with locked(post.game_id) as game:
        post = game.posts.get(pk=post.pk)
        if post.status in (Post.Status.HIDDEN, Post.Status.GAP):
            return False
        history = list(post.revisions.filter(hidden=False).values_list("pk", flat=True))
        named = Seat.objects.filter(sheet=post).order_by("pk").last()
        Removal.objects.create(
            post=post,
            words=posts.keep_revision(post),
            status=post.status,
            history=history,
            character=named.character if named else "",
        )
        posts.hide(post)
        notices.recall_unsent_mail(game)
        _tell_the_author(game, post, hidden=True)
        game.edited()
        publishing.reconsider(game)
    return True


def restore_post(post: Post) -> bool:
    """Brings back a post that a moderator hid, unless it was X-carded or rewritten since."""
    with locked(post.game_id) as game:
        removal = Removal.objects.filter(post=post).select_related("words").first()
        if removal is None:
            return False
        words = removal.words
        game.posts.filter(pk=post.pk).update(
            status=removal.status, title=words.title, text=words.text, html=words.html
        )
        Revision.objects.filter(pk__in=removal.history).update(hidden=False)
        Seat.objects.filter(sheet=post, character="").update(character=removal.character)
        removal.delete()
        words.delete()
        index_post(game.posts.get(pk=post.pk))
        _tell_the_author(game, post, hidden=False)
        game.edited()
        publishing.reconsider(game)
    return True


def set_barred(game_id: int, barred: bool) -> bool:
    with locked(game_id) as game:
        if game.barred == barred:
            return False
        game.edited(barred=barred)
        for seat in tally(game).voters:
            path = reverse("my_films") if seat.has_left else reverse("consent", args=[game.slug])
            _tell(seat, "moderation/film_barred.txt", barred=barred, path=path)
    return True


def set_taken_down(game_id: int, down: bool) -> bool:
    """Takes a listing down, and with it its host's right to list; or gives that back."""
    with locked(game_id) as game:
        listing = listing_of(game)
        if listing is None or (listing.status == Listing.Status.TAKEN_DOWN) == down:
            return False
        listings.close(listing, Listing.Status.TAKEN_DOWN if down else Listing.Status.CLOSED)
        listings.tell_the_host(listing, "tables/taken_down.txt", down=down)
    others = Listing.objects.filter(host__player=listing.host.player_id, status__in=Listing.LIVE)
    for other in list(others.values_list("game", flat=True)) if down else ():
        with locked(other) as game:
            if (also := listing_of(game)) and also.status in Listing.LIVE:
                listings.close(also)
    return True


def _tell_the_author(game: Game, post: Post, hidden: bool) -> None:
    seat = game.seats.filter(player=post.seat.player_id).latest("pk")
    path = reverse("my_films") if seat.has_left else reverse("post", args=[game.slug, post.number])
    _tell(seat, "moderation/post_hidden.txt", hidden=hidden, number=post.number, path=path)


def _tell(seat: Seat, template: str, **facts: object) -> None:
    assert seat.player
    notes.write_to(seat.player, template, {"title": seat.game.title, **facts})
