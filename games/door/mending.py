"""Intents that put something right: undoing a message, editing a post, using a draft."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import Edit, Play, UseDraft
from games.door.moves import play
from games.door.problem import Code, Problem
from games.door.proposal import Proposal, Writing
from games.lexicon.text import one_line
from games.models import Post
from games.rules import commands as c
from games.rules import events as e
from games.rules.evolve import fold
from games.rules.last_word import NOT_STORY
from games.rules.state import Kind


def undo(proposal: Proposal) -> None:
    """Takes back the seat's last message; or, where its move has to stand, its story."""
    game = proposal.game
    span = game.last_messages.get(str(proposal.seat.pk))
    if not span or proposal.events:
        raise Problem(_("There is nothing of yours to undo."), code=Code.NOTHING_TO_UNDO)
    first, last = span
    log = [row.load() for row in game.events.order_by("number")]
    made, since = tuple(log[first - 1 : last]), tuple(log[last:])
    move = c.Undo(proposal.me, fold(log[: first - 1]), made, since, first)
    story = [x.post for x in made if isinstance(x, e.Posted) and x.kind not in NOT_STORY]
    answered = any(isinstance(x, e.Posted) and x.kind is not Kind.TALK for x in since)
    proposal.chores.answer = True
    if proposal.can(move) or answered or not story:
        proposal.play(move)
        proposal.catch_up()
        proposal.say(_("Your last message is undone."))
        return
    proposal.say(_("The film has moved on, so your move stands, but its words leave the story."))
    for post in story:
        play(proposal, Play(c.TakeBack(proposal.me, proposal.own_post(post).told)))


def edit(proposal: Proposal, intent: Edit) -> None:
    post = proposal.own_post(intent.post)
    if not intent.text:
        raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)
    if post.status != Post.Status.STANDING:
        problem = _("Post {number} is no longer part of the story.")
        raise Problem(problem.format(number=post.number), code=Code.NOT_IN_STORY)
    titled = intent.title is not None and post.kind in (Kind.FRAME, Kind.CHARACTER)
    title = one_line(intent.title or "") if titled else post.title
    Writing(intent.text, title).check()
    if (intent.text, title) != (post.text, post.title):
        # An old form must not bring back what an X-card and a rewrite have since replaced.
        if intent.revisions not in (None, post.revisions.count()):
            problem = _("This post has changed since you began to edit it; open it afresh.")
            raise Problem(problem, code=Code.STALE)
        proposal.chores.edits.append(replace(intent, title=title))
    proposal.say(_("Post {post} has your new words."), post=post.number)
    proposal.chores.answer = True


def use_draft(proposal: Proposal, intent: UseDraft) -> None:
    if not proposal.seat.drafts.filter(pk=intent.draft).exists():
        raise Problem(_("No message of yours is being held."), code=Code.NOTHING_HELD)
    proposal.chores.used_drafts.append(intent.draft)
    # They can't see which one it was, or what it became.
    proposal.chores.answer = True
    if intent.moment:
        # A late narration belongs in its own gap; everything else is tried against the present.
        proposal.moment = intent.moment
        if not proposal.own_gap():
            proposal.catch_up()
