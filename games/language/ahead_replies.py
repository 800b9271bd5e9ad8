"""Takes what a reply gives ahead out of it, so that the rest is read as if it stood alone."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.door.intents import Note, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import said_ahead
from games.language.arranging import arranged_parts
from games.language.chatter import is_courtesy
from games.language.intending import say
from games.language.interpret import propose_parts
from games.language.parse import Part, as_message
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, has, spell
from games.rules import events as e

LONGEST_YES = 60


@dataclass(frozen=True)
class Divided:
    """A reply's parts: those for the present, and those that are given ahead."""

    now: list[Part]
    ahead: list[Part]
    # Some of the latter were read from plain words.
    inferred: bool = False


def divide(message: Proposal, parts: list[Part]) -> Divided:
    now: list[Part] = []
    ahead: list[Part] = []
    inferred, follows_next = False, False
    for part in parts:
        follows_next = part.verb is Verb.NEXT or (follows_next and has(part.verb, Trait.QUALIFIER))
        if has(part.verb, Trait.NEEDS_TEXT) and has(part.verb, Trait.EARLY) and not part.prose:
            # Its words may stand above it.
            return Divided(parts, [])
        if follows_next or (has(part.verb, Trait.EARLY) and not _has_story(part)):
            ahead.append(part)
        elif part.verb and not has(part.verb, Trait.MOVE):
            now.append(part)
        else:
            text, said = said_ahead.split_off(message, part.text)
            ahead, inferred = ahead + said, inferred or bool(said)
            now += [replace(part, text=text)] if text or part.verb else []
    return Divided(now, ahead, inferred)


def _has_story(part: Part) -> bool:
    return part.verb is Verb.AHEAD and bool(part.text)


def propose_ahead(message: Proposal, divided: Divided) -> None:
    """Proposes what is given ahead. If that has become moot, the rest of the reply still counts."""
    hints = []
    for part in arranged_parts(message, divided.ahead):
        try:
            propose_parts(message, [part])
        except Problem as problem:
            if not divided.now:
                raise
            propose(message, Note(_("Not kept for later: {why}").format(why=problem)))
            if part.text and part.verb:
                words = as_message(part.text)
                propose(
                    message, Withhold(join(spell(part.verb, part.argument), words, between="\n"))
                )
        else:
            waits = message.events and isinstance(message.events[-1], e.GivenAhead | e.OrdersGiven)
            if divided.inferred and waits and part.argument != "clear":
                hints.append(_how_to_change(part))
    for hint in dict.fromkeys(hints):
        propose(message, Note(hint))


def _how_to_change(part: Part) -> str:
    if part.verb is Verb.ORDER:
        return _("That holds for the whole film. To end it, reply “Clear my orders”.")
    if part.verb is Verb.NEXT:
        return _("To change it, send it again, or reply “Take back my next scene”.")
    if part.verb is Verb.IFWIN:
        return _("To change it, send it again, or reply “Take back my narration”.")
    return _(
        "That is private, and not in the story. To end it, reply “Take back my answers ahead”."
    )


def answers_on_orders(message: Proposal, parts: list[Part]) -> bool:
    """Takes a bare yes or no to the mail that offered standing orders, and says whether it was."""
    text = parts[0].text
    if not message.moment.orders or len(parts) > 1 or parts[0].verb or len(text) > LONGEST_YES:
        return False
    situation = Situation(names=message.names, me=message.me, asking=Doubt.CONFIRM, can_tell=False)
    sense = understand(text, situation)
    if sense.story or (sense.talk and not is_courtesy(sense.talk)):
        return False
    if sense.meaning is Meaning.YES:
        propose_parts(message, [Part(Verb.ORDER, Verb.ACCEPT)])
    elif sense.meaning is Meaning.NO:
        say(message, _("If you are challenged, we will ask you."), urgent=True)
    return sense.meaning in (Meaning.YES, Meaning.NO)
