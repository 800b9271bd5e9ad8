"""A button and the composer's fields, as the message that a player would have mailed."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.door.problem import Problem
from games.language.parse import Part, as_message, commands_in, parse
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb, spell
from games.views.typed import Typed, line
from zombiecinema.retired.code.commands import GAME_MOVES, QUALIFIERS

NEED_TEXT = {
    *(Verb.CHARACTER, Verb.FRAME, Verb.STORY, Verb.CHALLENGE),
    *(Verb.NARRATE, Verb.REWRITE, Verb.OOC),
}
# Text goes into the story with these. Every other button leaves it in the composer.
CARRY_TEXT = {
    *(Verb.ACCEPT, Verb.BACKDOWN, Verb.ALLY, Verb.SUPPORT),
    *(Verb.SACRIFICE, Verb.CONSENT, Verb.ENTER, Verb.CLOSE),
}


@dataclass(frozen=True)
class Wording:
    text: str
    uses_composer: bool


def word(data: QueryDict, typed: Typed, frameable: list[int]) -> Wording:
    """The button `do` holds a command line; with none, the text is sent as it was typed."""
    button = next(iter(commands_in(line(data, "do"))), None)
    text = typed.text.strip()
    if button is None or button.verb is None:
        return Wording(text, uses_composer=True)
    verb, argument = button.verb, button.argument
    takes_back = verb is Verb.OOC and argument
    if takes_back or verb not in NEED_TEXT | CARRY_TEXT:
        return Wording(_without_text(verb, argument, data), uses_composer=False)
    if not text and verb in NEED_TEXT and verb is not Verb.CHARACTER:
        raise Problem(_("That move needs some words; write them in the box first."))
    argument = {Verb.CHARACTER: typed.name, Verb.FRAME: typed.title}.get(verb, argument)
    head, rest = _head(verb, argument, text)
    qualifiers = _qualifiers(verb, typed, frameable) if head else []
    return Wording(join(head, *qualifiers, rest, between="\n"), uses_composer=True)


def _head(verb: Verb, argument: str, text: str) -> tuple[str, str]:
    """The command line and the text under it, given that the text may bring its own command."""
    head = spell(verb, argument).strip()
    first = next(iter(parse(text)), Part(None))
    if first.unknown:
        return "", text
    if first.verb is None or first.verb in QUALIFIERS:
        return head, text
    opening, _newline, rest = text.partition("\n")
    if first.verb is verb:
        if not commands_in(opening):
            return "", text  # Table talk that marks itself, as in "OOC: …".
        if not first.argument and len(commands_in(opening)) == 1:
            return head, rest
        if f"{fold(first.argument)} ".startswith(f"{fold(argument)} ".lstrip()):
            return opening, rest
    elif verb in CARRY_TEXT:
        return head, text
    elif verb is Verb.STORY or first.verb not in GAME_MOVES:
        return "", text
    problem = _("Your text begins with “{line}”, which is not the move that you chose.")
    raise Problem(problem.format(line=opening[:60]))


def _qualifiers(verb: Verb, typed: Typed, frameable: list[int]) -> list[str]:
    lines = []
    if verb is Verb.FRAME and typed.present is not None and sorted(typed.present) != frameable:
        lines.append(spell(Verb.WITH, ", ".join(map(str, typed.present)) or "nobody"))
    if verb is Verb.FRAME and typed.peril:
        lines.append(spell(Verb.PERIL, ", ".join(map(str, typed.peril))))
    if verb in (Verb.FRAME, Verb.STORY) and typed.cites is not None:
        lines.append(spell(Verb.ZOMBIES, typed.cites))
    if verb is Verb.STORY and typed.overrules:
        lines.append(spell(Verb.OVERRULE, typed.overrules))
    return lines


def _without_text(verb: Verb, argument: str, data: QueryDict) -> str:
    match verb:
        case Verb.PAUSE | Verb.AWAY if until := line(data, "until"):
            return spell(verb, "until", until)
        case Verb.PACE:
            return spell(verb, line(data, "pace"))
        case Verb.AVOID | Verb.OFFSCREEN:
            return join(spell(verb), as_message(line(data, "subject")), between="\n")
    return spell(verb, argument).strip()
