"""Takes the reply to our question about a personal limit. What it says is as private as that."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import AskBack, Note, Prefer, Remark, Withhold
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import asking_back
from games.language.labels import Label
from games.language.parse import as_message, parse
from games.language.plain.fiction import is_told
from games.language.plain.listing import Listing, read_listing
from games.language.plain.sense import Meaning, Sense
from games.language.plain.understand import take_apart
from games.language.senses import propose_sense
from games.language.situations import situation_of
from games.lexicon.text import fold

M = Meaning
NO_MOVES = (M.TALK, M.UNSURE, M.WRITE, M.YES, M.NO, M.DROP_HELD)
# A reply of no more words says nothing but its answer, and is not worth keeping.
LONGEST_ANSWER = 12


def settle(message: Proposal, text: str, sense: Sense, labels: Sequence[Label]) -> str:
    """Proposes all but the listing itself. Returns the command for that, if they chose one."""
    asking, draft = message.moment.asking, message.moment.draft
    assert asking
    reply = read_listing(text, situation_of(message))
    choice = {M.YES: Listing.LEAVE_OUT, M.NO: Listing.UNLISTED}.get(sense.meaning)
    choice = choice if reply.choice is None else reply.choice
    asked = parse(asking.choices[Listing.LEAVE_OUT][1])[0].prose
    again = AskBack(asking_back.limit(asked, len(asking.choices) > len(Listing)), draft=draft)
    added = "" if fold(reply.added) in fold(asked) else reply.added
    if choice is None and not reply.corrected and _plays_on(message, text, sense, reply.puts_off):
        said = sense.talk if reply.puts_off else ""
        propose_sense(message, replace(sense, talk=said), text, labels)
        _keep(message, "" if said else sense.talk)
        if sense.meaning is M.TALK:
            propose(message, again)
        return ""
    if reply.language:
        propose(message, Prefer({"language": reply.language}))
    if len(text.split()) > LONGEST_ANSWER or sense.story:
        _keep(message, text)
    if subject := reply.corrected or added:
        propose(message, AskBack(asking_back.limit(subject), draft=draft))
    elif choice is None:
        note = _("Nobody else has seen this reply either.")
        propose(message, Note(note))
        propose(message, again)
    elif choice is Listing.UNLISTED:
        propose(message, Remark(_("All right. It stays off the list."), urgent=True))
    return "" if reply.corrected or choice is None else asking.choices[choice][1]


def _plays_on(message: Proposal, text: str, sense: Sense, puts_off: bool) -> bool:
    """Whether it leaves the question aside for a move, a character's deed or an excuse."""
    if sense.meaning is not M.WRITE:
        return sense.meaning not in NO_MOVES or (puts_off and sense.meaning is M.TALK)
    story = take_apart(text, situation_of(message)).story
    # "I went in after him" may be the reason for the limit.
    return is_told(story) and any(x.is_dialogue or not x.cues & {"i", "personal"} for x in story)


def _keep(message: Proposal, words: str) -> None:
    if words:
        propose(message, Withhold(as_message(words)))
