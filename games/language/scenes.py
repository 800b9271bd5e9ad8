"""Commands for framing and free play."""

import re
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.language.chatter import is_courtesy
from games.language.intending import play, play_with_story, say, talk
from games.language.last_word import leading_number
from games.language.parse import Part
from games.lexicon import either, words
from games.lexicon.text import fold, join
from games.lexicon.verbs import Verb
from games.models.film import LONGEST_TITLE
from games.rules import commands as c
from games.rules import events as e
from games.rules.narration import TELLINGS
from games.rules.state import Kind, Owed

MYSELF = re.compile(rf"{either('myself')}\b[\s.]*", re.I)
BETWEEN_NAMES = re.compile(rf"^(?:[\s,;&+.]|{either('and')}\b)+")
LONGEST_TITLE_IN_WORDS = 12


@dataclass(frozen=True)
class Qualified(Part):
    """A framing or story post, with the commands in its message that qualify it."""

    qualifiers: tuple[Part, ...] = ()
    # More scene moves follow in the message.
    more: bool = False


def frame(message: Proposal, part: Part) -> None:
    title, text = title_and_text(part)
    message.same_turn()
    move, more_text = framing(message, part)
    if not join(text, more_text) and message.can(move):
        raise Problem(_("Describe the scene under the /frame line: where, when, and what we see."))
    play(message, move, join(text, more_text), title)


def title_and_text(part: Part) -> tuple[str, str]:
    """Returns a framing's words. The rest of its command's line is a title, if it can be one."""
    title = part.argument.strip("*_ ")
    if not part.text or len(title) > LONGEST_TITLE or len(title.split()) > LONGEST_TITLE_IN_WORDS:
        return "", part.prose
    return title, part.text


def framing(message: Proposal, part: Part) -> tuple[c.Frame, str]:
    """Returns the framing that the part's qualifiers make, and any prose among them."""
    named: dict[Verb | None, frozenset[int]] = {}
    text = ""
    for qualifier in _qualifiers(part, Verb.WITH, Verb.PERIL):
        seats, runs_on = _several(message, qualifier.argument)
        named[qualifier.verb] = named.get(qualifier.verb, frozenset()) | seats
        # "/peril Bob is trapped in the freezer" is a line of the framing too.
        text = join(text, qualifier.argument if runs_on else "")
    if _qualifiers(part, Verb.OVERRULE):
        raise Problem(_("A framing has nothing to overrule yet."))
    peril = named.get(Verb.PERIL, frozenset())
    return c.Frame(message.me, named.get(Verb.WITH), peril, _cites(part)), text


def story(message: Proposal, part: Part) -> None:
    if not part.prose:
        raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)
    play(message, telling(message, part), part.prose)


def telling(message: Proposal, part: Part) -> c.Tell:
    """Returns the story post that the part's qualifiers make."""
    if _qualifiers(part, Verb.WITH, Verb.PERIL):
        raise Problem(_("/with and /peril belong in the same message as a framing."))
    overrules = None
    for qualifier in _qualifiers(part, Verb.OVERRULE):
        overrules = message.standing_post(leading_number(qualifier.argument)[0]).told
    return c.Tell(message.me, _cites(part), overrules, isinstance(part, Qualified) and part.more)


def tell(message: Proposal, text: str, more: bool = False) -> None:
    """Posts the text that comes with a move as story, unless it is only a courtesy."""
    if is_courtesy(text):
        talk(message, text)
    elif text:
        play(message, c.Tell(message.me, more=more), text)


def consent(message: Proposal, part: Part) -> None:
    play_with_story(message, c.Consent(message.me), part.prose)


def refuse(message: Proposal, part: Part) -> None:
    play(message, c.Refuse(message.me), part.prose)


def enter(message: Proposal, part: Part) -> None:
    message.same_turn()
    scene = message.state.scene
    if scene and message.me in scene.present and message.can(c.Tell(message.me)):
        say(message, _("Your character was in the scene already."))
    else:
        play(message, c.Enter(message.me))
    tell(message, part.prose, isinstance(part, Qualified) and part.more)


def done(message: Proposal, part: Part) -> None:
    """Plays `/done` or `/close`, whichever of the two is this player's to say."""
    told = [
        ev.kind for ev in message.events if isinstance(ev, e.Posted) and ev.kind is not Kind.TALK
    ]
    if told and told[-1] in TELLINGS.values():
        # Signing off under a narration, which ends things by itself.
        talk(message, part.prose)
        return
    message.same_turn()
    tell(message, part.prose, more=True)
    state, me = message.state, message.me
    in_free_play = message.can(c.Tell(me)) and not state.conflict
    if message.owes(Owed.CREDITS) or message.can(c.AddNothing(me)):
        play(message, c.AddNothing(me))
    elif in_free_play and not (message.owes(Owed.PLAY) or message.owes(Owed.CLOSE)):
        say(message, _("Nobody was waiting for you in this scene any more."))
    else:
        play(message, c.Close(me) if me == state.active else c.Done(me))


def _qualifiers(part: Part, *verbs: Verb) -> list[Part]:
    return [q for q in part.qualifiers if q.verb in verbs] if isinstance(part, Qualified) else []


def _cites(part: Part) -> int | None:
    cited = [leading_number(q.argument)[0] for q in _qualifiers(part, Verb.ZOMBIES)]
    return max(cited, default=None)


def _several(message: Proposal, typed: str) -> tuple[frozenset[int], bool]:
    """Returns the seats named, and whether prose follows them."""
    word = fold(typed.strip(" .!*"))
    if word in words("nobody", "everyone"):
        return message.state.frameable if word in words("everyone") else frozenset(), False
    seats: set[int] = set()
    rest = typed[:400]
    while rest or not seats:
        rest = BETWEEN_NAMES.sub("", rest)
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
    """Adds a qualifier to a post, with the text under it and any after its number."""
    numbered = qualifier.verb in (Verb.ZOMBIES, Verb.OVERRULE)
    inline = leading_number(qualifier.argument)[1] if numbered else ""
    text = join(part.text, join(inline, qualifier.text, between="\n"))
    return replace(part, text=text, qualifiers=(*part.qualifiers, qualifier))
