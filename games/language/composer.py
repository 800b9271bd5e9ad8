"""Commands and asides that are typed into the composer beside a button's own words."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import Play
from games.door.options import verb_of
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import conflicts, scenes
from games.language.arranging import arranged_parts, checked
from games.language.parse import Part, commands_in, parse
from games.language.scenes import Qualified
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, has
from games.rules import commands as c


def is_only_prose(text: str) -> bool:
    """Whether the text has no command, escaped slash or aside, and so needs no reading."""
    parts = parse(text)
    return not parts or (len(parts) == 1 and parts[0] == Part(None, text=text.strip()))


def press(message: Proposal, pressed: Play) -> list[Part]:
    """Proposes a button's move with the prose in its text. Returns the commands typed there."""
    parts, verb = checked(parse(pressed.text)), verb_of(pressed.move)
    first, rest = parts[0], parts[1:]
    repeats = first.verb is verb and commands_in(pressed.text.partition("\n")[0])
    if first.verb is None or (repeats and not first.argument):
        return _press(message, pressed, first.text, rest)
    if has(first.verb, Trait.QUALIFIER) or (not repeats and has(verb, Trait.CARRIES_TEXT)):
        return _press(message, pressed, "", parts)
    if first.verb is verb:
        agrees = not has(verb, Trait.TARGETED) or conflicts.names_target(
            message, first, pressed.move
        )
    else:
        agrees = verb is Verb.STORY or not has(first.verb, Trait.MOVE)
    if not agrees:
        problem = _("Your text begins with “{line}”, which is not the move that you chose.")
        raise Problem(problem.format(line=pressed.text.partition("\n")[0][:60]))
    return arranged_parts(message, parts)


def _press(message: Proposal, pressed: Play, text: str, others: list[Part]) -> list[Part]:
    move = pressed.move
    if isinstance(move, c.Frame | c.Tell):
        own = Part(Verb.FRAME if isinstance(move, c.Frame) else Verb.STORY, text=text)
        post, *others = arranged_parts(message, [own, *others])
        assert isinstance(post, Qualified)
        move, text = _qualified(message, move, post)
    else:
        others = arranged_parts(message, others)
    propose(message, replace(pressed, move=move, text=text))
    return others


def _qualified(message: Proposal, move: c.Frame | c.Tell, post: Qualified) -> tuple[c.Move, str]:
    """Returns the form's move with what was typed about it, which has the last word."""
    if isinstance(move, c.Tell):
        told = scenes.telling(message, post)
        cites = move.cites if told.cites is None else told.cites
        return replace(told, cites=cites, overrules=told.overrules or move.overrules), post.text
    typed, more_text = scenes.framing(message, post)
    present = move.present if typed.present is None else typed.present
    cites = move.cites if typed.cites is None else typed.cites
    return c.Frame(move.seat, present, move.peril | typed.peril, cites), join(post.text, more_text)
