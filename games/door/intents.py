"""What a player can ask of a film. Text in an intent is only ever stored, never read."""

from dataclasses import dataclass
from datetime import datetime, time
from typing import TypedDict

from games.door.consent import Consent
from games.door.moment import Asking, Moment
from games.rules import commands as c


class Preferences(TypedDict, total=False):
    """A player's settings, under their field names."""

    name: str
    language: str
    time_zone: str
    quiet_from: time
    quiet_until: time
    days_off: list[int]
    mail: str
    receipts: bool


@dataclass(frozen=True)
class Question:
    """What we ask a player back."""

    words: str
    asking: Asking


@dataclass(frozen=True)
class Intent:
    pass


@dataclass(frozen=True)
class FinalCut(Intent):
    """Something about the film's book: see `final_cut`."""


@dataclass(frozen=True)
class Play(Intent):
    """A move of the rules, with the words that go with it."""

    move: c.Move
    text: str = ""
    # A scene's title, or a character's name.
    title: str = ""
    # For a pause or an absence.
    until: datetime | None = None


@dataclass(frozen=True)
class Undo(Intent):
    """Take back one's last message."""


@dataclass(frozen=True)
class Edit(Intent):
    post: int
    text: str
    # None keeps the title.
    title: str | None = None
    # How many earlier wordings the post had when its form was opened.
    revisions: int | None = None


@dataclass(frozen=True)
class NameCharacter(Intent):
    name: str


@dataclass(frozen=True)
class XCard(Intent):
    """Only other X-cards and `Withhold` can go with it, or its sender would show."""

    post: int


@dataclass(frozen=True)
class ListSubjects(Intent):
    subjects: tuple[str, ...]
    off_screen: bool = False


@dataclass(frozen=True)
class ReviseSubject(Intent):
    """Correct a subject that one has listed. No text takes it off the list."""

    subject: int
    text: str = ""
    off_screen: bool = False


@dataclass(frozen=True)
class Arrangement(Intent):
    """A matter of hosting."""


@dataclass(frozen=True)
class Invite(Arrangement):
    address: str
    # The seat to take over: a free one, or one whose invitation is unanswered.
    seat: int | None = None
    # For someone who has no account yet; the host's own, if empty.
    language: str = ""
    # Remove the seat's player even though they have joined.
    replace: bool = False
    # The host knows that the seat's player means to come back.
    confirmed: bool = False


@dataclass(frozen=True)
class ChangePremise(Arrangement):
    """None keeps a part as it is."""

    title: str | None = None
    setting: str | None = None
    opening: str | None = None


@dataclass(frozen=True)
class ProposeSetting(Arrangement):
    text: str


@dataclass(frozen=True)
class AdoptSetting(Arrangement):
    # None is the only one that is proposed.
    post: int | None = None


@dataclass(frozen=True)
class ChooseStarter(Arrangement):
    seat: int


@dataclass(frozen=True)
class Remove(Arrangement):
    seat: int


@dataclass(frozen=True)
class HandOverHosting(Arrangement):
    seat: int


@dataclass(frozen=True)
class ShareLink(Arrangement):
    """Be told the join link, or get a new one."""

    renew: bool = False


@dataclass(frozen=True)
class Cancel(Arrangement):
    """Call off a film that has not begun."""


@dataclass(frozen=True)
class Publish(Intent):
    consent: Consent


@dataclass(frozen=True)
class AboutChat(Intent):
    """The table's chat channel. `door.chat` has each kind."""


@dataclass(frozen=True)
class AboutReaders(Intent):
    """The secret link or the comments. `door.readers` has each kind."""


@dataclass(frozen=True)
class AskForSequel(Intent):
    """Invite the table of a finished film to another. Without a title, it is numbered."""

    title: str = ""


@dataclass(frozen=True)
class BringBackSurvivor(Intent):
    """Cast one's character who escaped in the prequel. The text adds to their description."""

    text: str = ""


@dataclass(frozen=True)
class Prefer(Intent):
    preferences: Preferences


@dataclass(frozen=True)
class RevokeKeys(Intent):
    """Make replies to earlier mails stop counting."""


@dataclass(frozen=True)
class LookIn(Intent):
    """Ask how things stand, and perhaps for the commands or the story so far."""

    help: bool = False
    recap: bool = False


@dataclass(frozen=True)
class AskToQuit(Intent):
    """Be asked whether one really wants to leave."""


@dataclass(frozen=True)
class SealTalk(Intent):
    """Table talk that could show a sealed side, to be posted once the challenge is answered."""

    text: str


@dataclass(frozen=True)
class SealStory(Intent):
    """Keep the story that goes with a sealed side, and post it when the challenge is answered."""

    text: str


@dataclass(frozen=True)
class Withhold(Intent):
    """Keep words as a private draft, since posting them would give their sender away."""

    text: str


@dataclass(frozen=True)
class AskBack(Intent):
    """Put a question to the player, and hold these words of theirs, or this draft, meanwhile."""

    question: Question | None
    text: str = ""
    draft: int | None = None


@dataclass(frozen=True)
class UseDraft(Intent):
    """Use up a draft. With a moment, the intents that follow were written for that moment."""

    draft: int
    moment: Moment | None = None
    # Only on a page's button: its words are to be table talk.
    as_talk: bool = False


@dataclass(frozen=True)
class Note(Intent):
    """A hint for the player's receipt, below what was understood."""

    sentence: str
    # They get a receipt for its sake.
    urgent: bool = True


@dataclass(frozen=True)
class Remark(Intent):
    """A line for the player's receipt, among what was understood."""

    sentence: str
    # They get a receipt for its sake.
    urgent: bool = False
