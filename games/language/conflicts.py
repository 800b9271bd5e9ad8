"""Commands for conflicts and sacrifices."""

import re

from django.utils.translation import gettext as _

from games.language import scenes
from games.language.names import is_zombies
from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb, fold
from games.rules import commands as c
from games.rules.state import Stance

SACRIFICE = re.compile(
    r"(?P<steps>-?\d{1,4}|[^\W\d]{1,8})?\s*(?:(?:steps?|spaces?|schritte?|feld(?:er)?)\s+)?"
    r"\b(?:for|für|fuer|fur)\b\s*",
    re.I,
)
NUMBERS = {"one": 1, "a": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBERS |= {"ein": 1, "eins": 1, "einen": 1, "zwei": 2, "drei": 3, "vier": 4, "funf": 5}


def challenge(message: Proposal, part: Part) -> None:
    message.same_turn()
    target, rest = _opponent(message, part.argument)
    stakes = join(rest, part.text, between="\n")
    move = c.Challenge(message.me, target)
    if not stakes and message.can(move):
        if not scenes.has_told_story(message):
            raise Problem(_("Say what is at stake, under the /challenge line."))
        stakes = _("(At stake: see post {post}.)").format(post=max(message.writings))
    message.play(move, stakes)
    message.say(
        _("You challenged {who}."), who=message.names[target] if target else _("the zombies")
    )


def accept(message: Proposal, part: Part) -> None:
    message.same_challenge()
    _story_first(message, part.prose, c.Accept(message.me))
    message.say(_("You accepted the challenge."))


def back_down(message: Proposal, part: Part) -> None:
    message.same_challenge()
    _story_first(message, part.prose, c.BackDown(message.me))
    message.say(_("You backed down."))


def take_side(message: Proposal, part: Part) -> None:
    message.same_challenge()
    target, rest = _opponent(message, part.argument)
    conflict = message.state.conflict
    if target is None and conflict and not conflict.zombies:
        raise Problem(_("The zombies have no side in this conflict."))
    stance = Stance.ALLY if part.verb is Verb.ALLY else Stance.SUPPORT
    move = c.ChooseSide(message.me, stance, target or message.state.active)
    _story_first(message, join(rest, part.text, between="\n"), move)
    sentence = _("You allied with {who}.") if stance is Stance.ALLY else _("You support {who}.")
    message.say(sentence, who=message.names[target] if target else _("the zombies"))


def sacrifice(message: Proposal, part: Part) -> None:
    match = SACRIFICE.match(part.argument)
    typed = fold(match["steps"] or "1") if match else ""
    if not match or not (typed in NUMBERS or typed.lstrip("-").isdecimal()):
        raise Problem(_("Say for whom, with the word “for”: /sacrifice 1 for WHO."))
    target, rest = message.names.find(part.argument[match.end() :])
    give(message, target, NUMBERS.get(typed) or int(typed), join(rest, part.text, between="\n"))


def give(message: Proposal, target: int, steps: int, text: str) -> None:
    message.same_board()
    message.play(c.Sacrifice(message.me, target, steps, narrated=bool(text)), text)
    message.say(_("You sacrificed {steps} for {who}."), steps=steps, who=message.names[target])


def _story_first(message: Proposal, text: str, move: c.Move) -> None:
    """The move may roll the dice, and after that there is no more free play (R20)."""
    if message.can(move):
        scenes.tell(message, text)
    message.play(move)


def _opponent(message: Proposal, argument: str) -> tuple[int | None, str]:
    """The seat named, or None for the zombies; and the rest of the line."""
    argument = re.sub(r"^(?:with|against|mit|gegen)\s+", "", argument, flags=re.I)
    zombies = is_zombies(argument)
    if zombies and not any(fold(str(name)).startswith("zombie ") for name in message.names.all):
        return None, argument[zombies.end() :]
    try:
        return message.names.find(argument)
    except Problem:
        if zombies:
            return None, argument[zombies.end() :]
        raise
