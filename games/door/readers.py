"""Intents about a film's readers: its secret link, and their comments."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.door.intents import AboutReaders
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.models import Comment


@dataclass(frozen=True)
class Share(AboutReaders):
    """A player's word on the secret link."""

    willing: bool


@dataclass(frozen=True)
class AllowComments(AboutReaders):
    on: bool


@dataclass(frozen=True)
class RemoveComment(AboutReaders):
    number: int


def arrange(proposal: Proposal, intent: AboutReaders) -> None:
    match intent:
        case Share(True):
            proposal.say(_("You agree to a secret link. It comes by mail once everyone does."))
        case Share(False):
            proposal.say(_("You want no secret link. Any earlier one no longer works."))
        case AllowComments(on):
            proposal.say(_("Comments are on.") if on else _("Comments are off."))
        case RemoveComment(number):
            readable = (Comment.Status.STANDING, Comment.Status.REMOVED)
            if not proposal.game.comments.filter(number=number, status__in=readable).exists():
                raise Problem(_("There is no comment {number}.").format(number=number))
            proposal.say(_("Comment {number} is removed."), number=number)
    proposal.chores.readers.append(intent)
    proposal.chores.answer = True
