"""Moves that are given ahead: what they come to as things stand, and how they are described."""

from django.utils.translation import gettext as _

from games.door.names import Names
from games.door.proposal import Proposal
from games.lexicon.text import join, one_line
from games.rules import commands as c
from games.rules import events as e
from games.rules.ahead import can_ally
from games.rules.state import Ahead, Owed, Stance, State

QUOTED = 60
SETTLING = (e.Rolled, e.WonWithoutDice, e.BackedDown)


def if_owed_now(proposal: Proposal, move: c.GiveAhead) -> c.Move:
    """Returns the plain move if its time has come already, and else the move as it is."""
    given, me, clash = move.ahead, proposal.me, proposal.state.conflict
    scene = proposal.state.scene
    now: c.Move
    match given.kind:
        case Owed.FRAME:
            now = c.Frame(me, given.present, given.peril)
        case Owed.ANSWER if clash and given.target in (None, clash.challenger):
            now = c.Accept(me) if given.accepts else c.BackDown(me)
        case Owed.NARRATE if clash and not clash.tied and scene and scene.narrators == {me}:
            now = c.Narrate(me)
        case Owed.SIDE:
            now = c.ChooseSide(me, given.stance, given.target)
        case _:
            return move
    # A turn that came after their mail may have lost a character that the framing needs.
    has_seen = given.kind is not Owed.FRAME or proposal.is_same_turn()
    return now if has_seen and proposal.can(now) else move


def is_settled(proposal: Proposal) -> bool:
    """Whether this very message has ended the conflict that a narration would be for."""
    settled = any(isinstance(event, SETTLING) for event in proposal.events)
    return settled and not proposal.state.conflict


def describe(given: Ahead, state: State, names: Names, text: str = "", whole: bool = False) -> str:
    """Returns what will be done in the player's name. Of a long text it quotes both ends."""
    words = one_line(text)
    if not whole and len(words) > 2 * QUOTED:
        words = f"{words[:QUOTED]} … {words[-QUOTED:]}"
    quote = _("“{label}”").format(label=words) if words else ""
    return join(_sentence(given, state, names), quote, between=" ")


def _sentence(given: Ahead, state: State, names: Names) -> str:
    who = names[given.target] if given.target else ""
    match given.kind:
        case Owed.FRAME:
            return _("Your next scene is kept, and will be played when your turn comes.")
        case Owed.NARRATE:
            return _(
                "Your narration is kept, and will be posted if this win is yours alone to tell."
            )
        case Owed.ANSWER if who and given.accepts:
            line = _("If {who} challenges you in this scene, you accept.")
        case Owed.ANSWER if who:
            line = _("If {who} challenges you in this scene, you back down.")
        case Owed.ANSWER if given.accepts:
            line = _("If you are challenged in this scene, you accept.")
        case Owed.ANSWER:
            line = _("If you are challenged in this scene, you back down.")
        case _ if given.stance is Stance.PASS:
            line = _("In this scene you stay out of the others' conflicts.")
        case _ if given.stance is Stance.ALLY and can_ally(state, given.seat):
            line = _(
                "If {who} has a conflict with another in this scene, your character helps, "
                "gaining or losing a step."
            )
        case _:
            line = _("If {who} has a conflict with another in this scene, you root for them.")
    return line.format(who=who)


def withdrawn(kind: Owed) -> str:
    if kind is Owed.FRAME:
        return _("Your next scene will not be played. Its words are held for you.")
    if kind is Owed.NARRATE:
        return _("Your narration will not be played. Its words are held for you.")
    if kind is Owed.ANSWER:
        return _("If you are challenged, we will ask you.")
    return _("If there is a side to take, we will ask you.")
