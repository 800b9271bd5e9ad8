"""A post's past: its earlier wordings for the table, and its mail for its author."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils.safestring import SafeString, mark_safe

from games.models import Post, Revision, Seat
from zombiecinema.mailroom import keys
from zombiecinema.mailroom.reading import Unreadable, read


@dataclass(frozen=True)
class Wording:
    title: str
    html: SafeString
    replaced_at: datetime


def wordings(post: Post) -> list[Wording]:
    """Lists a post's earlier wordings, latest first."""
    rows = post.revisions.filter(hidden=False).order_by("-pk")
    # Sanitised when they were saved.
    return [Wording(row.title, mark_safe(row.html), row.replaced_at) for row in rows]


def original_mail(post: Post, reader: Seat) -> str:
    """The whole text of the mail that the post came in, if the reader may see it."""
    if post.seat.player_id != reader.player_id or post.status == Post.Status.GAP:
        return ""
    if not (post.mail and post.mail.raw):
        return ""
    # It may quote any earlier post, and its author may have posted more of it later.
    quotable = Q(post__created_at__lte=max(post.created_at, post.mail.arrived_at))
    hidden = Revision.objects.filter(post__game=post.game_id, hidden=True)
    if hidden.filter(quotable | Q(post__seat__player=reader.player_id)).exists():
        return ""
    try:
        return keys.scrub(read(bytes(post.mail.raw)).original)
    except Unreadable:
        return ""
