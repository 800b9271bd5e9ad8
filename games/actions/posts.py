"""What events do to the rows that hold players' words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import ahead, drafts, trims
from games.actions.indexing import index_post
from games.audience import cutting
from games.door.options import Fields
from games.door.proposal import Writing
from games.language.parse import as_message
from games.models import Cut, Draft, Event, Game, Post, Removal, Revision, Seat, WordsAhead
from games.rules import events as e
from games.rules.ahead import WORDED
from games.rules.state import Kind, Status
from zombiecinema.mailroom.models import IncomingMail

DECISIONS = ("rolled", "won_without_dice")
# Other words are read afresh when they are sent again.
REPOSTED_BY: dict[str, str] = {Kind.CHARACTER: "character", Kind.FRAME: "frame", Kind.TALK: "ooc"}


@dataclass
class Scribe:
    game: Game
    writings: dict[int, Writing]
    html: Mapping[str, str]
    mail: IncomingMail | None
    now: datetime
    written_ahead: list[Writing] = field(default_factory=list)
    # The words of the next post, if they were written ahead.
    _due: WordsAhead | None = None

    def follow(self, event: e.Event, seats: list[Seat], unsaved: list[Event]) -> Post | None:
        """Returns the post that the event adds to the thread, if it adds one."""
        posts = self.game.posts
        match event:
            case e.Posted(seat, number, kind, zombies, cites, overrules):
                post = self._new(number, seats[seat - 1], kind, unsaved)
                post.zombies, post.cites = zombies, cites
                self._write(post)
                if overrules:
                    posts.filter(number=overrules).update(overruled_by=number)
                if kind is Kind.CHARACTER:
                    withdraw_sheet(post.seat)
                    post.seat.sheet = post
                    post.seat.save(update_fields=["sheet"])
                return post
            case e.GivenAhead(seat, given) if given.kind in WORDED:
                writing = self.written_ahead.pop(0)
                ahead.keep(seats[seat - 1], given.kind, writing, self.html[writing.text])
            case e.PlayedAhead(seat, owed):
                self._due = ahead.take(self.game, seat, owed)
            case e.GapLeft(number, owners, kind):
                if posts.filter(number=number).update(
                    status=Post.Status.GAP, title="", text="", html=""
                ):
                    return None
                post = self._new(number, seats[min(owners) - 1], kind, unsaved)
                post.status, post.zombies = Post.Status.GAP, self.game.state.zombies
                post.save()
                return post
            case e.GapFilled(seat, number) | e.Rewritten(seat, number):
                post = posts.get(number=number)
                if post.text:
                    keep_revision(post)
                    post.edited_at = self.now
                Removal.objects.filter(post=post).delete()
                post.cuts.exclude(kind=Cut.Kind.TITLE).delete()
                post.seat, post.status = seats[seat - 1], Post.Status.STANDING
                self._write(post)
            case e.Quitted(seat) if self.game.status == Status.CASTING:
                withdraw_sheet(seats[seat - 1])
            case e.TakenBack(_, number, None):
                posts.filter(number=number).update(kind=Kind.TALK)
            case e.TakenBack(_, number, int(moved_to)):
                # Earlier wordings go with the words, where an X-card will find them.
                Revision.objects.filter(post__in=posts.filter(number=number)).update(
                    post=posts.get(number=moved_to)
                )
            case e.PostStruck(number, strike=e.Strike.XCARD):
                _strike_by_xcard(posts.get(number=number))
            case e.PostStruck(number):
                _mark(posts.filter(number=number), Post.Status.STRUCK)
            case e.FramingRefused(posts=numbers):
                for post in posts.filter(number__in=numbers).exclude(status=Post.Status.HIDDEN):
                    _send_back(post, Draft.Code.SENT_BACK)
                _mark(posts.filter(number__in=numbers), Post.Status.WITHDRAWN)
            case e.Undone(posts=numbers):
                for post in posts.filter(number__in=numbers).order_by("number"):
                    _undo(post)
        return None

    def _new(self, number: int, seat: Seat, kind: Kind, unsaved: list[Event]) -> Post:
        post = Post(game=self.game, number=number, seat=seat, kind=kind, created_at=self.now)
        if kind is Kind.NARRATION:
            latest = next((row for row in reversed(unsaved) if row.kind in DECISIONS), None)
            row = latest or self.game.events.filter(kind__in=DECISIONS).latest("number")
            post.outcome = [row.kind, row.data]
        return post

    def _write(self, post: Post) -> None:
        due, self._due = self._due, None
        if due:
            writing = self.writings[post.number] = Writing(due.text, due.title)
            post.html = due.html
        else:
            writing = self.writings[post.number]
            post.html, post.mail = self.html[writing.text], self.mail
        post.text, post.title = writing.text, writing.title or post.title
        post.save()
        index_post(post)


def reword(post: Post, text: str, title: str, html: str) -> list[str]:
    """Gives a post new words, and keeps its old ones as a revision.

    Returns what its author should know of how that changes the final cut.
    """
    is_cut = post.cuts.exists()
    phones = cutting.phones_shown(post) if is_cut else []
    old = keep_revision(post)
    post.text, post.title, post.html, post.edited_at = text, title, html, timezone.now()
    post.save()
    lost = trims.follow_edit(post, old.html)
    if title != old.title:
        post.cuts.filter(kind=Cut.Kind.TITLE, restored=False).delete()
    index_post(post)
    line = _(
        "You changed or deleted words that were trimmed from post {post}: “{words}”. Anything "
        "that you wrote in their place is in the book."
    )
    warnings = [line.format(post=post.number, words=words) for words in lost]
    return warnings + cutting.phone_warnings(post, phones) if is_cut else []


def keep_revision(post: Post) -> Revision:
    return Revision.objects.create(post=post, title=post.title, text=post.text, html=post.html)


def _strike_by_xcard(post: Post) -> None:
    if post.text:
        keep_revision(post)
        # A refused framing lives on in its author's drafts.
        post.seat.drafts.filter(text__contains=post.text).delete()
    post.mail = None
    hide(post)


def hide(post: Post) -> None:
    post.revisions.update(hidden=True)
    # The name may be the very thing that hurt.
    Seat.objects.filter(sheet=post).update(character="")
    post.status, post.title, post.text, post.html = Post.Status.HIDDEN, "", "", ""
    post.save()


def withdraw_sheet(seat: Seat) -> None:
    _mark(seat.posts.filter(pk=seat.sheet_id or 0), Post.Status.WITHDRAWN)


def _mark(posts: QuerySet[Post], status: Post.Status) -> None:
    """A hidden post stays hidden, and has this status should a moderator bring it back."""
    Removal.objects.filter(post__in=posts).update(status=status)
    posts.exclude(status=Post.Status.HIDDEN).update(status=status)


def _send_back(post: Post, code: Draft.Code, with_peril: bool = False) -> None:
    """Gives a post's words back to its author, with the option and fields that would repost it."""
    option, fields = REPOSTED_BY.get(post.kind, ""), Fields()
    if post.kind == Kind.CHARACTER:
        fields = Fields(name=post.title)
    elif post.kind == Kind.FRAME:
        framed = post.game.events.get(kind="scene_framed", data__post=post.number).data
        peril = tuple(framed["peril"]) if with_peril else ()
        fields = Fields(title=post.title, present=tuple(framed["present"]), peril=peril)
    drafts.keep(post.seat, as_message(post.text), code, option=option, fields=fields)


def _undo(post: Post) -> None:
    """Takes a post out of the film, with whatever it did to other posts."""
    if post.status != Post.Status.HIDDEN:
        _send_back(post, Draft.Code.UNDONE, with_peril=True)
    posts = post.game.posts
    _mark(posts.filter(pk=post.pk), Post.Status.WITHDRAWN)
    posts.filter(pk=post.pk).update(title="", text="", html="")
    post.revisions.update(hidden=True)
    posts.filter(overruled_by=post.number).update(overruled_by=None)
    if post.kind == Kind.CHARACTER:
        sheets = post.seat.posts.filter(kind=Kind.CHARACTER, status=Post.Status.WITHDRAWN)
        earlier = sheets.exclude(text="").order_by("number").last()
        sheets.filter(pk=earlier.pk if earlier else 0).update(status=Post.Status.STANDING)
        name = earlier.title if earlier else ""
        Seat.objects.filter(pk=post.seat_id).update(sheet=earlier, character=name)
