"""The page of the final cut: each post with what was cut from it, and what may be done to it."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.safestring import SafeString, mark_safe

from games.audience.cuts import Cuts
from games.audience.cutting import Rights, ShownCut, described, in_force
from games.audience.film import Film
from games.audience.thread import STANDS, Shown, shown
from games.models import Cut, Game, Seat
from games.rules.state import Kind


@dataclass(frozen=True)
class Strip:
    """A post on the cutting table."""

    post: Shown
    # What the book has of it or, if it is dropped, had.
    html: SafeString
    title: str
    dropped: bool
    own: bool
    may_cut: bool
    # Each with whether this player may take it back.
    cuts: list[tuple[ShownCut, bool]]


@dataclass
class Reel:
    """A scene's posts, from its framing to the next one. The first reel is the cast."""

    framing: Strip | None
    strips: list[Strip] = field(default_factory=list)


def strips_for(game: Game, film: Film, seat: Seat) -> list[Strip]:
    """An editor gets every post of the story, and anyone else their own."""
    rights, book = Rights.of(game, seat), Cuts(game, public=False)
    posts = game.posts.filter(status__in=STANDS).exclude(kind=Kind.TALK)
    posts = posts if rights.edits else posts.filter(seat__player=seat.player_id)
    cuts = defaultdict(list)
    for cut in in_force(game):
        cuts[cut.post_id].append(cut)
    strips = []
    for post in posts.select_related("seat__player").order_by("number"):
        own, dropped = post.seat.player_id == seat.player_id, book.drops(post)
        strips.append(
            Strip(
                shown(film, post),
                # Sanitised when it was saved.
                mark_safe(post.html if dropped else book.html(post)),
                book.title(post),
                dropped,
                own,
                may_cut=not dropped and (rights.edits or rights.cuts_own),
                cuts=[(described(cut), own or not is_authors(cut)) for cut in cuts[post.pk]],
            )
        )
    return strips


def reels_of(strips: list[Strip]) -> list[Reel]:
    reels = [Reel(None)]
    for strip in strips:
        if strip.post.kind is Kind.FRAME:
            reels.append(Reel(strip))
        reels[-1].strips.append(strip)
    return [reel for reel in reels if reel.strips]


def is_authors(cut: Cut) -> bool:
    return cut.by.player_id == cut.post.seat.player_id
