"""Moves a sentence that we took for story to the table, at its author's word."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import Edit, Note
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.intending import talk
from games.language.plain.partly import divide_post
from games.language.plain.sense import Topic
from games.language.plain.topics import answer_to
from games.language.plain.understand import take_apart
from games.language.situations import situation_of
from games.models import Post
from games.rules.last_word import NOT_STORY


def take_out_talk(message: Proposal, request: str) -> None:
    """Cuts the sentence that is meant from the sender's last story post, or says how to edit."""
    situation = replace(situation_of(message), asked=(), asking=None, all_story=True)
    posts = message.seat.posts.filter(status=Post.Status.STANDING).exclude(kind__in=NOT_STORY)
    post = posts.order_by("number").last()
    parts = post and divide_post(take_apart(post.text, situation), take_apart(request, situation))
    if not (post and parts):
        talk(message, request)
        propose(message, Note(answer_to(Topic.EDITING), urgent=True))
        return
    propose(message, Edit(post.number, parts.story))
    talk(message, parts.talk)
    line = _("“{words}” is now table talk, and no longer in the story.")
    propose(message, Note(line.format(words=parts.talk), urgent=True))
