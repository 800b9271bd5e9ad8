"""Intents that set something outside the rules."""

from dataclasses import replace

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from games import lexicon
from games.door.consent import Consent
from games.door.intents import ListSubjects, Preferences
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from zombiecinema.accounts.models import Player

LONGEST_SUBJECT = 200
MOST_SUBJECTS = 60


def list_subjects(proposal: Proposal, intent: ListSubjects) -> None:
    subjects = intent.subjects
    if not subjects or any(not 0 < len(subject) <= LONGEST_SUBJECT for subject in subjects):
        problem = _("Name each subject on a line of its own, in up to {most} characters.")
        raise Problem(problem.format(most=LONGEST_SUBJECT))
    if proposal.game.subjects.count() + len(subjects) > MOST_SUBJECTS:
        problem = _("A film can list {most} subjects.")
        raise Problem(problem.format(most=MOST_SUBJECTS), code=Code.TOO_MANY_SUBJECTS)
    proposal.chores.subjects += [(subject, intent.off_screen) for subject in subjects]
    if intent.off_screen:
        listed = _("Listed without your name, to keep off screen: {subjects}.")
    else:
        listed = _("Listed without your name, to leave out: {subjects}.")
    proposal.say(listed.format(subjects="; ".join(subjects)))


def publish(proposal: Proposal, consent: Consent) -> None:
    if consent.agrees and not consent.credit:
        consent = replace(consent, credit=proposal.seat.credit)
    proposal.chores.consent, proposal.chores.answer = consent, True
    proposal.understood.append(consent.sentence)


def prefer(proposal: Proposal, preferences: Preferences) -> None:
    proposal.chores.player.update(preferences)
    proposal.chores.answer = True
    proposal.understood += _echoes(preferences)


def _echoes(chosen: Preferences) -> list[str]:
    lines = []
    if "name" in chosen:
        lines.append(_("Your name is {value}.").format(value=chosen["name"]))
    if "language" in chosen:
        lines.append(lexicon.read("words")[chosen["language"]]["chosen"])
    if "time_zone" in chosen:
        lines.append(_("Your time zone is {value}.").format(value=chosen["time_zone"]))
    if "quiet_from" in chosen:
        start, end = f"{chosen['quiet_from']:%H:%M}", f"{chosen['quiet_until']:%H:%M}"
        hours = _("Your quiet hours are {start} to {end}.").format(start=start, end=end)
        lines.append(_("You have no quiet hours.") if start == end else hours)
    if "days_off" in chosen:
        listed = ", ".join(str(WEEKDAYS[day]) for day in chosen["days_off"]) or _("none")
        lines.append(_("Your days off: {value}.").format(value=listed))
    if "mail" in chosen:
        lines.append(_("Your mail: {value}.").format(value=Player.Mail(chosen["mail"]).label))
    if "receipts" in chosen:
        always, seldom = _("Every reply gets a receipt."), _("Receipts come only when needed.")
        lines.append(always if chosen["receipts"] else seldom)
    return lines
