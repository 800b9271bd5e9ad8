"""Commands for framing and free play."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.chatter import is_courtesy
from games.language.last_word import leading_number, standing_post
from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb, fold
from games.models.film import LONGEST_TITLE
from games.rules import commands as c
from games.rules import events as e
from games.rules.narration import TELLINGS
from games.rules.state import Kind, Owed

NOBODY = {"nobody", "none", "no one", "noone", "niemand", "niemandem", "keinem", "keiner"}
EVERYONE = {"everyone", "everybody", "all", "alle", "allen"}
MYSELF = re.compile(r"(?:me|myself|mir|mich|ich)\b[\s.]*", re.I)
LONGEST_TITLE_IN_WORDS = 12


@dataclass(frozen=True)
class Qualified(Part):
    """A framing or story post, with the commands in its message that qualify it."""

    qualifiers: tuple[Part, ...] = ()
    # More scene moves follow in the message.
    more: bool = False


def frame(message: Proposal, part: Part) -> None:
    title, text = part.argument.strip("*_ "), part.text
    if not text or len(title) > LONGEST_TITLE or len(title.split()) > LONGEST_TITLE_IN_WORDS:
        title, text = "", part.prose
    message.same_turn()
    named: dict[Verb | None, frozenset[int]] = {}
    for qualifier in _qualifiers(part, Verb.WITH, Verb.PERIL):
        seats, runs_on = _several(message, qualifier.argument)
        named[qualifier.verb] = named.get(qualifier.verb, frozenset()) | seats
        # "/peril Bob is trapped in the freezer" is a line of the framing too.
        text = join(text, qualifier.argument if runs_on else "")
    present, peril = named.get(Verb.WITH), named.get(Verb.PERIL, frozenset())
    if _qualifiers(part, Verb.OVERRULE):
        raise Problem(_("A framing has nothing to overrule yet."))
    move = c.Frame(message.me, present, peril, _cites(part))
    if not text and message.can(move):
        raise Problem(_("Describe the scene under the /frame line: where, when, and what we see."))
    message.say(_("You framed a scene, as post {post}."), post=message.play(move, text, title))


def story(message: Proposal, part: Part) -> None:
    if not part.prose:
        raise Problem(_("There is no text to post."))
    if _qualifiers(part, Verb.WITH, Verb.PERIL):
        raise Problem(_("/with and /peril belong in the same message as a framing."))
    overrules = None
    for qualifier in _qualifiers(part, Verb.OVERRULE):
        overrules = standing_post(message, leading_number(qualifier.argument)[0]).told
    more = isinstance(part, Qualified) and part.more
    _tell(message, c.Tell(message.me, _cites(part), overrules, more), part.prose)


def tell(message: Proposal, text: str, more: bool = False) -> None:
    """The text that comes with a move."""
    if is_courtesy(text):
        message.talk(text)
    elif text:
        _tell(message, c.Tell(message.me, more=more), text)


def tell_or_talk(message: Proposal, text: str) -> None:
    if message.can(c.Tell(message.me)):
        tell(message, text)
    else:
        message.talk(text)


def _tell(message: Proposal, move: c.Tell, text: str) -> None:
    message.same_turn()
    message.say(_("Story, as post {post}."), post=message.play(move, text))


def consent(message: Proposal, part: Part) -> None:
    message.same_framing()
    message.play(c.Consent(message.me))
    message.say(_("You consented to the peril."))
    tell_or_talk(message, part.prose)


def refuse(message: Proposal, part: Part) -> None:
    message.same_framing()
    message.talk(part.prose)
    message.play(c.Refuse(message.me))
    message.say(_("You refused the framing."))


def enter(message: Proposal, part: Part) -> None:
    message.same_turn()
    scene = message.state.scene
    if scene and message.me in scene.present and message.can(c.Tell(message.me)):
        message.say(_("Your character was in the scene already."))
    else:
        message.play(c.Enter(message.me))
        message.say(_("Your character entered the scene."))
    tell(message, part.prose, isinstance(part, Qualified) and part.more)


def done(message: Proposal, part: Part) -> None:
    """`/done` and `/close` are one word: whichever of the two is this player's to say."""
    told = [
        ev.kind for ev in message.events if isinstance(ev, e.Posted) and ev.kind is not Kind.TALK
    ]
    if told and told[-1] in TELLINGS.values():
        # Signing off under a narration, which ends things by itself.
        message.talk(part.prose)
        return
    message.same_turn()
    tell(message, part.prose, more=True)
    state, me = message.state, message.me
    in_free_play = message.can(c.Tell(me)) and not state.conflict
    if message.owes(Owed.CREDITS) or message.can(c.AddNothing(me)):
        message.play(c.AddNothing(me))
        message.say(_("You have nothing to add."))
    elif in_free_play and not (message.owes(Owed.PLAY) or message.owes(Owed.CLOSE)):
        message.say(_("Nobody was waiting for you in this scene any more."))
    elif me == state.active:
        message.play(c.Close(me))
        message.say(_("You asked to close the scene."))
    else:
        message.play(c.Done(me))
        message.say(_("You are done with this scene."))


def has_told_story(message: Proposal) -> bool:
    posts = (event for event in message.events if isinstance(event, e.Posted))
    return any(post.kind in (Kind.STORY, Kind.FRAME) for post in posts)


def _qualifiers(part: Part, *verbs: Verb) -> list[Part]:
    return [q for q in part.qualifiers if q.verb in verbs] if isinstance(part, Qualified) else []


def _cites(part: Part) -> int | None:
    cited = [leading_number(q.argument)[0] for q in _qualifiers(part, Verb.ZOMBIES)]
    return max(cited, default=None)


def _several(message: Proposal, typed: str) -> tuple[frozenset[int], bool]:
    """The seats named, and whether prose follows them."""
    word = fold(typed.strip(" .!*"))
    if word in NOBODY or word in EVERYONE:
        return message.state.frameable if word in EVERYONE else frozenset(), False
    seats: set[int] = set()
    rest = typed[:400]
    while rest or not seats:
        rest = re.sub(r"^(?:[\s,;&+.]|(?:and|und)\b)+", "", rest)
        if me := MYSELF.match(rest):
            seat, rest = message.me, rest[me.end() :]
        else:
            try:
                seat, rest = message.names.find(rest)
            except Problem:
                if seats and len(rest.split()) > 2:
                    return frozenset(seats), True
                raise
        seats.add(seat)
    return frozenset(seats), False


def with_qualifier(part: Qualified, qualifier: Part) -> Qualified:
    """The text under a qualifier, and any after its number, is the post's."""
    numbered = qualifier.verb in (Verb.ZOMBIES, Verb.OVERRULE)
    inline = leading_number(qualifier.argument)[1] if numbered else ""
    text = join(part.text, join(inline, qualifier.text, between="\n"))
    return Qualified(part.verb, part.argument, text, "", (*part.qualifiers, qualifier))
