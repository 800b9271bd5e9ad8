"""Moves words that we took for table talk into the story, at their author's word."""

import re

from django.utils.translation import gettext as _

from games.door.intents import Edit
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.lexicon.text import join, one_line
from games.models import Post
from games.rules.last_word import NOT_STORY
from games.rules.state import Kind
from zombiecinema.mailroom.reading import read

SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n+")
# So many characters find a sentence again in the mail that it came in.
OPENING = 30


def take_up_talk(message: Proposal) -> str:
    """Joins the last message's talk to its story post; or, with no such post, returns it."""
    span = message.game.last_messages.get(str(message.seat.pk), (0, 0))
    made = message.game.events.filter(number__range=span).values("post")
    posts = message.seat.posts.filter(pk__in=made, status=Post.Status.STANDING).order_by("number")
    talk = join(*(post.text for post in posts if post.kind == Kind.TALK))
    if not talk:
        problem = _("Nothing in your last message went to the table.")
        raise Problem(problem, code=Code.NOTHING_TO_UNDO)
    story = next((post for post in posts if post.kind not in NOT_STORY), None)
    if not story:
        return talk
    propose(message, Edit(story.number, _as_written(story, talk)))
    return ""


def _as_written(story: Post, talk: str) -> str:
    """Returns the story with the talk before or after it, as they stood in the mail."""
    mail = one_line(read(bytes(story.mail.raw)).original) if story.mail and story.mail.raw else ""
    begins = mail.find(one_line(story.text)[:OPENING])
    sentences = SENTENCE_END.split(talk)
    ahead = [each for each in sentences if 0 <= mail.find(one_line(each)[:OPENING]) < begins]
    behind = [each for each in sentences if each not in ahead]
    return join(*ahead, story.text, *behind, between=" ")
