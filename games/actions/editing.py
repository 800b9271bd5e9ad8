"""Authors may change their words, never their moves."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import markup
from games.actions.indexing import index_post
from games.actions.play import TOO_FAST
from games.actions.posts import keep_revision
from games.actions.record import locked
from games.language.parse import has_aside, normalise
from games.language.problem import Problem
from games.language.proposal import Writing
from games.language.words import one_line
from games.models import Post, Seat
from games.rules.state import Kind
from zombiecinema.accounts import limits
from zombiecinema.mailroom import keys


def edit(seat: Seat, number: int, text: str, title: str, revisions: int) -> None:
    """`revisions` is how many the post had when the form was opened."""
    text = keys.scrub(normalise(text)).strip()
    title = one_line(keys.scrub(normalise(title)))
    if not text:
        raise Problem(_("There is no text to post."))
    Writing(text, title).check()
    if not limits.MOVES.allows(seat.player_id):
        raise Problem(_(TOO_FAST))
    html = markup.render([text])[text]
    with locked(seat.game_id) as game:
        post = game.posts.select_related("seat").filter(number=number, seat=seat).first()
        if post is None or post.seat.has_left:
            raise Problem(_("Post {number} is not yours.").format(number=number))
        if post.status != Post.Status.STANDING:
            raise Problem(_("Post {number} is no longer part of the story.").format(number=number))
        if post.kind != Kind.TALK and has_aside(text):
            raise Problem(_("Table talk can't be added to a story post; send it on its own."))
        title = title if post.kind == Kind.FRAME else post.title
        if (text, title) == (post.text, post.title):
            return
        # An old form must not bring back what an X-card and a rewrite have since replaced.
        if post.revisions.count() != revisions:
            raise Problem(_("This post has changed since you began to edit it; open it afresh."))
        keep_revision(post)
        post.text, post.title, post.html, post.edited_at = text, title, html, timezone.now()
        post.save()
        index_post(post)
        game.edited()
