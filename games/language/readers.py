"""Reads what a table says about its readers: the secret link, and comments."""

import re

from django.utils.translation import gettext as _

from games.door.names import Names
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.readers import AllowComments, RemoveComment, Share
from games.language.intending import talk
from games.language.parse import Part
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.lexicon import words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb

MOST_AT_ONCE = 20


def share(message: Proposal, part: Part) -> None:
    propose(message, read_share(part.argument))
    talk(message, part.text)


def comments(message: Proposal, part: Part) -> None:
    typed = _words(part.argument)
    numbers = [int(word[:9]) for word in typed if word.isdecimal()]
    others = {word for word in typed if not word.isdecimal()} - {*words("and", "please")}
    if numbers and len(numbers) <= MOST_AT_ONCE and others and others <= {*words("take_down")}:
        for number in numbers:
            propose(message, RemoveComment(number))
    elif (on := _switch(typed)) is not None:
        propose(message, AllowComments(on))
    else:
        raise Problem(_("Write /comments on, /comments off, or /comments remove and a number."))
    talk(message, part.text)


def read_share(typed: str) -> Share:
    """Reads the argument of `/share`."""
    if (willing := _switch(_words(typed))) is None:
        raise _unclear()
    return Share(willing)


def answer_on_sharing(parts: list[Part], names: Names) -> Share | None:
    """Reads a yes or no to the mail that asked about a secret link. Commands are no answer."""
    willing = plain_answer(parts, names, _unclear())
    return None if willing is None else Share(willing)


def plain_answer(parts: list[Part], names: Names, unclear: Problem) -> bool | None:
    """Reads a reply as a yes or no, or raises `unclear`. None if it has other commands."""
    if [part.verb for part in parts] in ([Verb.YES], [Verb.NO]):
        return parts[0].verb is Verb.YES
    if any(part.verb or part.unknown for part in parts):
        return None
    situation = Situation(names=names, me=1, asking=Doubt.CONFIRM, can_tell=False)
    meaning = understand(join(*(part.text for part in parts)), situation).meaning
    if meaning not in (Meaning.YES, Meaning.NO):
        raise unclear
    return meaning is Meaning.YES


def _unclear() -> Problem:
    return Problem(_("For a secret link write /share yes, and against it /share no."))


def _words(typed: str) -> list[str]:
    return [fold(word) for word in re.findall(r"\w+", typed)]


def _switch(typed: list[str]) -> bool | None:
    said = [word for word in typed if word not in words("please")]
    if len(said) == 1 and said[0] in words("yes", "on", "no", "off"):
        return said[0] in words("yes", "on")
    return None
