"""Commands about an earlier post, named by its number."""

import re

from django.utils.translation import gettext as _

from games.language.casting import name_and_description
from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal, Writing
from games.models import Post
from games.rules import commands as c
from games.rules import events as e

NUMBER = re.compile(r"(?:post|beitrag|space|feld|nr\.?)?\s*#?(\d{1,7})\b[\s,.:;–—-]*", re.I)


def leading_number(argument: str) -> tuple[int, str]:
    if not (match := NUMBER.match(argument)):
        raise Problem(_("That command needs a number after it, as in /object 12 or /veto 12 4."))
    return int(match[1]), argument[match.end() :]


def standing_post(message: Proposal, number: int) -> Post:
    post = message.earlier_post(number)
    if post.status in (Post.Status.WITHDRAWN, Post.Status.HIDDEN):
        raise Problem(_("Post {number} is no longer part of the story.").format(number=number))
    return post


def ooc(message: Proposal, part: Part) -> None:
    if not (match := NUMBER.fullmatch(part.argument)):
        if not part.prose:
            raise Problem(_("There is no text to post."))
        message.talk(part.prose)
        return
    post = standing_post(message, int(match[1]))
    if post.seat_id != message.seat.pk:
        raise Problem(_("Post {number} is not yours.").format(number=post.number))
    before = len(message.events)
    message.play(c.TakeBack(message.me, post.told))
    for event in message.events[before:]:
        if isinstance(event, e.TakenBack) and event.moved_to:
            message.writings[event.moved_to] = Writing(join(post.title, post.text))
    message.say(_("Post {post} is table talk now."), post=post.number)
    message.talk(part.text)


def object_to(message: Proposal, part: Part) -> None:
    number, why = leading_number(part.argument)
    message.play(c.Object(message.me, standing_post(message, number).told))
    message.say(_("You objected to post {post}."), post=number)
    message.talk(join(why, part.text, between="\n"))


def veto(message: Proposal, part: Part) -> None:
    number, rest = leading_number(part.argument)
    space, why = leading_number(rest)
    message.play(c.Veto(message.me, standing_post(message, number).told, space))
    message.say(_("You vetoed post {post}."), post=number)
    message.talk(join(why, part.text, between="\n"))


def rewrite(message: Proposal, part: Part) -> None:
    struck = [struck.post for struck in message.state.struck if struck.seat == message.me]
    if len(struck) == 1 and not NUMBER.match(part.argument):
        number, rest = struck[0], part.argument
    else:
        number, rest = leading_number(part.argument)
    if not (text := join(rest, part.text, between="\n")):
        raise Problem(_("Write the new text under the /rewrite line."))
    message.play(c.Rewrite(message.me, number), text)
    sheet = message.seat.sheet
    if sheet and sheet.number == number and not message.seat.character:
        message.chores.seat["character"] = name_and_description(Part(None, text=text))[0]
    message.say(_("You rewrote post {post}."), post=number)
