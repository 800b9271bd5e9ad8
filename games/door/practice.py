"""What a practice film takes: play, but nothing that would reach anyone outside it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.box.practice import VISITOR
from games.door import intents as i
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.models import Game
from games.rules import commands as c

NEEDS_A_REAL_FILM = gettext_noop(
    "That needs a real film. This one is for practice, and only yours."
)
# Anyone can start one, so its size is bounded. A whole film takes about a fifth of this.
MOST_CHANGES = 800

PLAYING = (
    *(i.Play, i.Undo, i.Edit, i.NameCharacter, i.ListSubjects, i.ReviseSubject, i.LookIn),
    *(i.AskToQuit, i.SealTalk, i.SealStory, i.Withhold, i.AskBack, i.UseDraft, i.Note, i.Remark),
)
PREFERENCES = {"name", "language"}


def admit(proposal: Proposal, intent: i.Intent) -> None:
    """Raises for an intent that has no place in a practice film."""
    prefers = isinstance(intent, i.Prefer) and intent.preferences.keys() <= PREFERENCES
    if not (prefers or isinstance(intent, PLAYING)):
        raise Problem(_(NEEDS_A_REAL_FILM))
    # Casting begins this film at once, so there would be no later time to give a name.
    if isinstance(intent, i.Play) and isinstance(intent.move, c.Cast) and not intent.title:
        raise Problem(_("Your character needs a name, too."), code=Code.NEEDS_TEXT)
    if proposal.me == VISITOR and is_full(proposal.game):
        raise Problem(_("This practice film has run out of reel. You can start a new one."))


def is_full(game: Game) -> bool:
    return game.last_event + game.edits > MOST_CHANGES
