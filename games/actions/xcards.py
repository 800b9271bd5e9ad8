"""Hides posts by X-card, under the film's lock. Nothing here knows who asked."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.actions import notices
from games.actions.record import apply
from games.door.names import Names
from games.door.problem import Code, Problem
from games.door.refusals import problem_of
from games.models import Game, Post, Removal, Seat
from games.rules import commands as c
from games.rules.state import Kind


def play(game: Game, seats: list[Seat], numbers: Iterable[int]) -> None:
    for number in numbers:
        post = game.posts.select_related("seat").filter(number=number).first()
        if post is None:
            problem = _("There is no post {number}.")
            raise Problem(problem.format(number=number), code=Code.NO_SUCH_POST)
        if post.status == Post.Status.HIDDEN:
            # If a moderator hid it, they can no longer bring it back.
            Removal.objects.filter(post=post).delete()
            continue
        # Nobody is asked to rewrite what a predecessor wrote, or what is out of the story already.
        orphan = post.seat.left or post.status == Post.Status.WITHDRAWN
        told = c.Told(number, None if orphan else post.seat.number, Kind(post.kind))
        if refusal := apply(game, c.XCard(told)):
            raise problem_of(refusal, Names.of(seats))
    notices.recall_unsent_mail(game)
