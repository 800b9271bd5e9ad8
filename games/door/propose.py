"""Plays intents on a proposal. Each either applies or raises a `Problem`."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.door import chat, hosting, mending, moves, practice, readers, sequels, settings, subjects
from games.door import intents as i
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.rules import commands as c
from games.rules.defaults import MISSES_TO_AWAY
from games.rules.state import Status

REALLY_QUIT = gettext_noop("Do you really want to leave this film for good? Reply yes or no.")


def propose_all(proposal: Proposal, intents: Iterable[i.Intent]) -> None:
    """Plays a whole message."""
    for intent in intents:
        propose(proposal, intent)
    # A post that left room for more scene moves still counts as its player's post.
    if proposal.me and proposal.has_told_story() and proposal.can(c.Done(proposal.me)):
        proposal.play(c.Done(proposal.me))


def propose(proposal: Proposal, intent: i.Intent) -> None:
    """Plays one intent, and notes it on the proposal."""
    chores = proposal.chores
    if proposal.game.practice:
        practice.admit(proposal, intent)
    if not proposal.me and isinstance(
        intent, i.Play | i.LookIn | i.Undo | i.NameCharacter | i.Arrangement
    ):
        raise Problem(_("Nothing can follow /quit in a message."))
    match intent:
        case i.Play():
            moves.play(proposal, intent)
        case i.Undo():
            mending.undo(proposal)
        case i.Edit():
            mending.edit(proposal, intent)
        case i.FinalCut():
            chores.cuts.append(intent)
            chores.answer = True
        case i.UseDraft():
            mending.use_draft(proposal, intent)
        case i.NameCharacter(name):
            moves.name_character(proposal, name)
        case i.ListSubjects():
            settings.list_subjects(proposal, intent)
        case i.Publish(consent):
            settings.publish(proposal, consent)
        case i.AboutChat():
            chat.arrange(proposal, intent)
        case i.AboutReaders():
            readers.arrange(proposal, intent)
        case i.AskForSequel():
            sequels.ask(proposal, intent)
        case i.BringBackSurvivor():
            sequels.bring_back(proposal, intent)
        case i.Prefer(preferences):
            settings.prefer(proposal, preferences)
        case i.ReviseSubject():
            subjects.revise(proposal, intent)
        case i.Arrangement():
            hosting.arrange(proposal, intent)
        case i.RevokeKeys():
            chores.revoke_keys = chores.answer = True
            proposal.say(_("Replies to your earlier mails of this film no longer count."))
        case i.LookIn():
            _look_in(proposal, intent)
        case i.AskToQuit():
            chores.confirm_quit = chores.answer = True
            proposal.say(_(REALLY_QUIT))
        case i.Withhold(text):
            chores.withheld.append(text)
        case i.SealTalk(text):
            chores.sealed_talk.append(text)
        case i.SealStory(text):
            chores.sealed_story = text
        case i.AskBack(question, text, draft):
            chores.question, chores.held, chores.still_held = question, text, draft
            chores.answer |= question is not None
        case i.Note(sentence, urgent):
            chores.notes.append(sentence)
            chores.answer |= urgent
        case i.Remark(sentence, urgent):
            proposal.understood += [sentence] * bool(sentence)
            chores.answer |= urgent
        case _:
            raise TypeError(f"{intent!r} can't be part of this message")
    proposal.intents.append(intent)


def _look_in(proposal: Proposal, intent: i.LookIn) -> None:
    # Only someone who was marked away for silence; who chose to be may look in and stay away.
    silent = proposal.state.seat(proposal.me).misses >= MISSES_TO_AWAY
    if silent and proposal.state.status is Status.PLAYING:
        proposal.play(c.Resume(proposal.me))
    proposal.chores.answer = True
    proposal.chores.show_help |= intent.help
    proposal.chores.show_recap |= intent.recap
