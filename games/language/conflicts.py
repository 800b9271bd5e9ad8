"""Commands for conflicts and sacrifices."""

import re

from django.utils.translation import gettext as _

from games import lexicon
from games.door.names import is_zombies
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.language.intending import play, play_with_story
from games.language.parse import Part
from games.lexicon import either
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb
from games.rules import commands as c
from games.rules.state import Stance

SACRIFICE = re.compile(
    rf"(?P<steps>-?\d{{1,4}}|[^\W\d]{{1,8}})?\s*(?:{either('step')}\s+)?\b{either('for')}\b\s*",
    re.I,
)
PREPOSITION = re.compile(rf"^{either('with', 'against')}\s+", re.I)


def challenge(message: Proposal, part: Part) -> None:
    message.same_turn()
    target, rest = _opponent(message, part.argument)
    stakes = join(rest, part.text, between="\n")
    move = c.Challenge(message.me, target)
    if not stakes and message.can(move):
        if not message.has_told_story():
            raise Problem(_("Say what is at stake."), code=Code.NEEDS_STAKES)
        stakes = _("(At stake: see post {post}.)").format(post=max(message.writings))
    play(message, move, stakes)


def accept(message: Proposal, part: Part) -> None:
    play_with_story(message, c.Accept(message.me), part.prose)


def back_down(message: Proposal, part: Part) -> None:
    play_with_story(message, c.BackDown(message.me), part.prose)


def take_side(message: Proposal, part: Part) -> None:
    message.same_challenge()
    target, rest = _opponent(message, part.argument)
    conflict = message.state.conflict
    if target is None and conflict and not conflict.zombies:
        raise Problem(_("The zombies have no side in this conflict."))
    stance = Stance.ALLY if part.verb is Verb.ALLY else Stance.SUPPORT
    move = c.ChooseSide(message.me, stance, target or message.state.active)
    play_with_story(message, move, join(rest, part.text, between="\n"))


def sacrifice(message: Proposal, part: Part) -> None:
    match = SACRIFICE.match(part.argument)
    typed = fold(match["steps"] or "1") if match else ""
    steps = lexicon.meanings("numbers").get(typed, typed)
    if not match or not steps.lstrip("-").isdecimal():
        raise Problem(_("Say for whom, with the word “for”: /sacrifice 1 for WHO."))
    target, rest = message.names.find(part.argument[match.end() :])
    give(message, target, int(steps), join(rest, part.text, between="\n"))


def give(message: Proposal, target: int, steps: int, text: str) -> None:
    play(message, c.Sacrifice(message.me, target, steps), text)


def names_target(message: Proposal, part: Part, move: c.Move) -> bool:
    """Whether a command is aimed at the same player as the move."""
    amount = SACRIFICE.match(part.argument) if part.verb is Verb.SACRIFICE else None
    named = _opponent(message, part.argument[amount.end() if amount else 0 :])[0]
    aimed = isinstance(move, c.Challenge | c.ChooseSide | c.Sacrifice) and move.target
    return (named or message.state.active) == (aimed or message.state.active)


def _opponent(message: Proposal, argument: str) -> tuple[int | None, str]:
    """Returns the seat named, or None for the zombies; and the rest of the line."""
    argument = PREPOSITION.sub("", argument)
    zombies = is_zombies(argument)
    if zombies and not any(is_zombies(str(name)) for name in message.names.all):
        return None, argument[zombies.end() :]
    try:
        return message.names.find(argument)
    except Problem:
        if zombies:
            return None, argument[zombies.end() :]
        raise
