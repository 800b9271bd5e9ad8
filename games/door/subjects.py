"""Correcting a subject to avoid. Only whoever listed it can, and nobody learns who that is."""

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.door.intents import ReviseSubject
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.settings import LONGEST_SUBJECT
from games.models import Seat, Subject


def own_subjects(seat: Seat) -> list[Subject]:
    """Returns the film's subjects that this player listed, in this seat or an earlier one."""
    marked = list(Subject.objects.filter(game=seat.game_id).exclude(mark=""))
    seats = Seat.objects.filter(game=seat.game_id, player=seat.player_id)
    theirs = list(seats.values_list("pk", flat=True)) if marked else []
    return [
        subject
        for subject in marked
        if any(constant_time_compare(subject.mark, subject.mark_of(pk)) for pk in theirs)
    ]


def revise(proposal: Proposal, intent: ReviseSubject) -> None:
    if intent.subject not in [subject.pk for subject in own_subjects(proposal.seat)]:
        raise Problem(_("That is not one of the subjects that you listed."))
    if len(intent.text) > LONGEST_SUBJECT:
        problem = _("Name each subject on a line of its own, in up to {most} characters.")
        raise Problem(problem.format(most=LONGEST_SUBJECT))
    proposal.chores.revised_subjects.append(intent)
    proposal.chores.answer = True
    corrected = _("Your subject is corrected, still without your name.")
    proposal.say(corrected if intent.text else _("Your subject is off the list."))
