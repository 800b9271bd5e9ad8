"""Tells the reader of plain words what the sender of a reply was asked."""

from copy import copy
from dataclasses import replace

from games.door.moment import Moment
from games.door.problem import Code
from games.door.proposal import Proposal
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.sides import could_show_side
from games.language.plain.understand import take_apart, understand
from games.models import Draft
from games.rules import commands as c
from games.rules import storage
from games.rules.state import Owed, Side, Status
from games.rules.waits import owed_by

# These take one of a few answers, and no text.
CLOSED = (Owed.CONSENT, Owed.ANSWER, Owed.SIDE, Owed.RESCUE)


def situation_of(message: Proposal, newer_too: bool = True) -> Situation:
    """With `newer_too`, a choice that is owed counts although the answered mail didn't ask it."""
    state, moment, conflict = message.state, message.moment, message.state.conflict
    zombies = state.active if state.scene and state.active not in state.on_board else None
    rescues = moment.asks(Owed.RESCUE) or owed_by(state, message.me)
    situation = Situation(
        names=message.names,
        me=message.me,
        asked=_asked(message, newer_too),
        publishing=moment.publishing,
        rivals=tuple(conflict.principal(side) for side in Side) if conflict else (),
        opponents=_opponents(message),
        zombies_side=zombies if not conflict or conflict.zombies else None,
        doomed=tuple(wait.about for wait in rescues if wait.kind is Owed.RESCUE),
        can_tell=message.can(c.Tell(message.me)),
        can_call_off=state.status is Status.CASTING and message.can(c.Cancel(message.me)),
        sealed=bool(conflict and not conflict.accepted),
        setting=f"{message.game.setting}\n{message.game.opening}",
    )
    if moment.quitting:
        return replace(situation, asking=Doubt.CONFIRM, move=Meaning.LEAVE)
    if asking := moment.asking:
        move = Meaning(asking.move) if asking.move else None
        return replace(situation, asking=Doubt(asking.doubt), about=asking.about, move=move)
    # A mail that quotes held words asks whether to post them, unless it wants another yes or no.
    about_held = moment.draft and not (moment.asks(*CLOSED) or moment.publishing)
    held = replace(situation, asking=Doubt.STORY_OR_TALK, move=Meaning.POST_HELD)
    return held if about_held else situation


def situation_then(message: Proposal, draft: Draft) -> Situation:
    """Returns what the sender had been asked when they wrote a held message."""
    then = copy(message)
    then.moment = moment_then(message, draft)
    return situation_of(then, newer_too=False)


def moment_then(message: Proposal, draft: Draft) -> Moment:
    """Returns the moment that a held message answered, with the choices that were open by then."""
    then, shown = storage.load(Moment, draft.moment or {}), message.moment
    if draft.code != Code.STALE or shown.draft != draft.pk:
        return then
    # It went to an older mail, and its receipt shows what was being asked when it came.
    return replace(then, asked=tuple(dict.fromkeys([*then.asked, *shown.asks(*CLOSED)])))


def is_about_sides(message: Proposal) -> bool:
    """Whether the message takes a side or changes one, so that its words may show which."""
    return Owed.SIDE in _asked(message)


def can_side(message: Proposal) -> bool:
    """Whether a conflict is open in which the sender may take a side, or change theirs."""
    conflict = message.state.conflict
    return bool(conflict and message.me not in (conflict.challenger, conflict.challenged))


def has_secret_side(message: Proposal) -> bool:
    """Whether the side that the sender has taken, or may take, is still sealed."""
    conflict = message.state.conflict
    return bool(conflict and not conflict.accepted and can_side(message))


def shows_secret_side(message: Proposal, words: str) -> bool:
    """Whether the table could guess a sealed side from these words."""
    if not (words and has_secret_side(message)):
        return False
    return could_show_side(take_apart(words, as_if_asked_for_a_side(message)))


def as_if_asked_for_a_side(message: Proposal) -> Situation:
    return replace(situation_of(message), asked=(Owed.SIDE,), asking=None, about=None, move=None)


def story_in(message: Proposal, text: str) -> tuple[str, str]:
    """Returns the part of a text that is surely story, whatever was asked; and the rest."""
    sense = understand(text, replace(situation_of(message), asked=(), asking=None, can_tell=True))
    return (sense.story, sense.talk) if sense.meaning is Meaning.WRITE else ("", text)


def _opponents(message: Proposal) -> tuple[int, ...]:
    """Returns the seats with a character on the board, and the one that plays the zombies."""
    state = message.state
    seats = {*state.on_board, state.active} if state.scene and state.active else set()
    return tuple(sorted(seats - {message.me}))


def _asked(message: Proposal, newer_too: bool = True) -> tuple[Owed, ...]:
    """Returns the answered mail's questions, as far as they still make sense."""
    state = message.state
    asked = [wait.kind for wait in message.moment.asked]
    owed = [wait.kind for wait in owed_by(state, message.me)]
    if state.seat(message.me).cast or state.status is not Status.CASTING:
        asked = [kind for kind in asked if kind is not Owed.CAST]
    if state.scene and message.is_same_turn():
        # A second reply to the call for a framing goes on with the scene.
        asked = [kind for kind in asked if kind is not Owed.FRAME]
        asked += [kind for kind in owed if kind in (Owed.PLAY, Owed.CLOSE)]
    if message.moment.asking and message.moment.asking.doubt == Doubt.ALLY_OR_SUPPORT:
        asked.append(Owed.SIDE)  # also of someone who is changing sides
    # An answer to a newer mail's question must not pass for story. The door finds it stale.
    asked += [kind for kind in owed if newer_too and kind in CLOSED]
    return tuple(dict.fromkeys(asked))
