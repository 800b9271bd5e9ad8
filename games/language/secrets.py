"""Keeps a personal limit and a sealed side secret, also when held words are sent after all."""

from django.utils.translation import gettext as _

from games.door.intents import Note, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import senses
from games.language.intending import talk
from games.language.parse import as_message
from games.language.plain.sense import Doubt, Sense
from games.language.situations import shows_secret_side
from games.lexicon.verbs import Verb, spell
from games.models import Draft

# These words were posted before, or typed into a page's box, where nothing is read for a limit.
UNREAD = (Draft.Code.PUT_ASIDE, Draft.Code.UNDONE, Draft.Code.SENT_BACK)


def is_all_story(message: Proposal) -> bool:
    """Whether the message answers our question about a limit, and that offered "It's all story"."""
    asking = message.moment.asking
    offered = [command for _words, command in asking.choices] if asking else []
    return bool(asking and asking.doubt == Doubt.LIMIT and spell(Verb.POST) in offered)


def has_limit(draft: Draft, sense: Sense) -> bool:
    return bool(sense.limit) and not draft.option and draft.code not in UNREAD


def write_without_limit(message: Proposal, sense: Sense) -> None:
    """Posts the story beside a limit. Raises if there is none, or if the limit may belong to it."""
    if sense.limit_may_be_story or not sense.story:
        raise _refusal()
    write(message, sense.story, sense.name)
    propose(message, Withhold(as_message(sense.private)))
    propose(message, Note(_("What you said about a personal limit stays unposted.")))


def write(message: Proposal, story: str, name: str) -> None:
    """Posts held words as writing, once they can give no side away."""
    if not shows_secret_side(message, story) or senses.unless_sealed(message, story):
        senses.write(message, story, name)


def say(message: Proposal, words: str) -> None:
    """Posts held words as table talk, once they can give no side away."""
    (senses.talk_once_shown if shows_secret_side(message, words) else talk)(message, words)


def refuse_limit(draft: Draft, sense: Sense) -> None:
    if has_limit(draft, sense):
        raise _refusal()


def _refusal() -> Problem:
    return Problem(
        _(
            "Part of that reads like a personal limit, and we never post those. If it is none, "
            "choose “Edit it” on the film's page, and send it from there."
        )
    )
