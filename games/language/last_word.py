"""Commands about an earlier post, named by its number."""

import re

from django.utils.translation import gettext as _

from games.door.intents import Edit, Undo
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.casting import name_and_description
from games.language.intending import play, talk
from games.language.parse import Part
from games.lexicon import either
from games.lexicon.text import join
from games.rules import commands as c

NUMBER = re.compile(rf"{either('numbered')}?\s*#?(\d{{1,7}})\b[\s,.:;–—-]*", re.I)


def leading_number(argument: str) -> tuple[int, str]:
    """Returns the number that starts a command's argument, and the rest."""
    if not (match := NUMBER.match(argument)):
        raise Problem(_("That command needs a number after it, as in /object 12 or /veto 12 4."))
    return int(match[1]), argument[match.end() :]


def ooc(message: Proposal, part: Part) -> None:
    if match := NUMBER.fullmatch(part.argument):
        play(message, c.TakeBack(message.me, message.own_post(int(match[1])).told), part.text)
    elif part.prose:
        talk(message, part.prose)
    else:
        raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)


def object_to(message: Proposal, part: Part) -> None:
    number, why = leading_number(part.argument)
    move = c.Object(message.me, message.standing_post(number).told)
    play(message, move, join(why, part.text, between="\n"))


def veto(message: Proposal, part: Part) -> None:
    number, rest = leading_number(part.argument)
    space, why = leading_number(rest)
    move = c.Veto(message.me, message.standing_post(number).told, space)
    play(message, move, join(why, part.text, between="\n"))


def rewrite(message: Proposal, part: Part) -> None:
    struck = [struck.post for struck in message.state.struck if struck.seat == message.me]
    if len(struck) == 1 and not NUMBER.match(part.argument):
        number, rest = struck[0], part.argument
    else:
        number, rest = leading_number(part.argument)
    if not (text := join(rest, part.text, between="\n")):
        raise Problem(_("Write the new text under the /rewrite line."))
    sheet = message.seat.sheet
    nameless = sheet and sheet.number == number and not message.seat.character
    name = name_and_description(Part(None, text=text))[0] if nameless else ""
    play(message, c.Rewrite(message.me, number), text, name)


def undo(message: Proposal, part: Part) -> None:
    propose(message, Undo())
    talk(message, part.prose)


def edit(message: Proposal, part: Part) -> None:
    propose(message, read_edit(part))


def read_edit(part: Part) -> Edit:
    if not (match := NUMBER.match(part.argument)):
        raise Problem(_("Give the post's number, as in /edit 12, and its new words below."))
    text = join(part.argument[match.end() :], part.text, between="\n")
    return Edit(int(match[1]), text)
