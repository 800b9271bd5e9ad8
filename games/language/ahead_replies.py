"""Takes what a reply gives ahead out of it, so that the rest is read as if it stood alone."""

from dataclasses import dataclass, field, replace

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.door.intents import Note, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import ahead_headings, ahead_remarks, said_ahead
from games.language import ahead_phrases as phrases
from games.language.arranging import arranged_parts
from games.language.chatter import is_courtesy
from games.language.intending import say
from games.language.interpret import propose_parts
from games.language.parse import Part, as_message
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.language.senses import talk_once_shown
from games.language.situations import situation_of
from games.lexicon.text import join, one_line, one_stop
from games.lexicon.verbs import Trait, Verb, has, spell
from games.rules import events as e
from games.rules.ahead import can_ally
from games.rules.state import Orders, Owed, Stance

LONGEST_YES = 60
BY_ORDER = {Verb.ACCEPT: "Accept.", Verb.BACKDOWN: "Back down."}


@dataclass
class Divided:
    """A reply's parts: those for the present, and those that are given ahead."""

    now: list[Part] = field(default_factory=list)
    ahead: list[Part] = field(default_factory=list)
    # Some of the latter were read from plain words.
    inferred: bool = False
    # Words that are meant for later, and so private, though we can do nothing with them; and why.
    unusable: list[tuple[str, str]] = field(default_factory=list)
    # Table talk that stood under a heading.
    talk: str = ""
    # Remarks on an answer ahead, which are as private as it is.
    reasons: list[str] = field(default_factory=list)


def divide(message: Proposal, parts: list[Part]) -> Divided:
    divided, follows_next = Divided(), False
    for part in parts:
        follows_next = part.verb is Verb.NEXT or (follows_next and has(part.verb, Trait.QUALIFIER))
        if has(part.verb, Trait.NEEDS_TEXT) and has(part.verb, Trait.EARLY) and not part.prose:
            # Its words may stand above it.
            return Divided(parts)
        if follows_next or (has(part.verb, Trait.EARLY) and not _has_story(part)):
            divided.ahead.append(part)
        elif part.verb and not has(part.verb, Trait.MOVE):
            divided.now.append(part)
        elif (text := _for_the_present(message, part.text, divided)) or part.verb:
            divided.now.append(replace(part, text=text))
    if divided.unusable and not (divided.ahead or divided.now):
        divided.ahead.append(Part(Verb.AHEAD))
    if not divided.ahead and len(divided.now) == 1 and _is_second_thought(message, parts[0]):
        why = _(
            "We could not tell what you want to change, so nothing is changed or posted. Say it "
            "anew, or reply “Clear my orders” or “Take back my answers ahead”."
        )
        return Divided([], [Part(Verb.AHEAD)], unusable=[(parts[0].text, why)])
    return divided


def _for_the_present(message: Proposal, text: str, divided: Divided) -> str:
    """Returns what is left of a text once `divided` has all that it gives ahead."""
    said = said_ahead.split_off(message, text)
    text, written, for_a_defeat = ahead_headings.split_off(message, said.left)
    text = _with_answer_by_order(message, text, said.parts)
    divided.ahead += said.parts
    divided.inferred |= bool(said.parts or written)
    for part in written:
        kind = Owed.FRAME if part.verb is Verb.NEXT else Owed.NARRATE
        story, talk, limit = ahead_remarks.sorted_out(message, part.text, kind)
        divided.ahead.append(replace(part, text=story))
        text, divided.talk = join(text, limit), join(divided.talk, talk)
    if said.unclear:
        why = _(
            "An answer ahead can't have a further condition, so yours is neither kept nor posted. "
            "We will ask you when it comes to it."
        )
        divided.unusable.append((join(*said.unclear), why))
    if said.nameless:
        divided.unusable.append((join(*said.nameless), _whom_to_name(message)))
    divided.reasons += said.reasons
    if said.telling:
        why = _("Your remark could show whose side you are on, so it is not posted.")
        divided.unusable.append((join(*said.telling), why))
    if for_a_defeat:
        why = _("Only the winner narrates, so your words for a defeat are not posted.")
        divided.unusable.append((for_a_defeat, why))
    return text


def _whom_to_name(message: Proposal) -> str:
    others = sorted({*message.state.on_board, message.state.active} - {message.me, 0})
    line = _(
        "We could not tell whom you mean, so what you said ahead is neither kept nor posted. "
        "Send that sentence again with one of these names: {names}."
    )
    names = get_text_list([message.names[seat] for seat in others], _("or"))
    return one_stop(line.format(names=names))


def _with_answer_by_order(message: Proposal, text: str, parts: list[Part]) -> str:
    """Spells out the answer that a new order gives to the open challenge, if the text has none."""
    ordered = {part.argument for part in parts if part.verb is Verb.ORDER}
    answer = next((words for verb, words in BY_ORDER.items() if verb in ordered), "")
    if not (text and answer and message.moment.asks(Owed.ANSWER) and message.owes(Owed.ANSWER)):
        return text
    situation = situation_of(message)
    sense = understand(text, situation)
    is_open = sense.meaning is Meaning.UNSURE and sense.doubt is Doubt.CHOICE
    return join(answer, text) if is_open else text


def _is_second_thought(message: Proposal, part: Part) -> bool:
    """Whether it is a short change of mind about something that the table must not learn."""
    is_short = not part.verb and len(part.text) <= said_ahead.LONGEST_SENTENCE
    is_given = any(said_ahead.has_given(message, verb) for verb in said_ahead.THINGS)
    is_open = message.state.conflict or message.moment.asking or message.moment.draft
    return bool(is_short and is_given and not is_open and phrases.first("changed_mind", part.text))


def _has_story(part: Part) -> bool:
    return part.verb is Verb.AHEAD and bool(part.text)


def propose_ahead(message: Proposal, divided: Divided) -> None:
    """Proposes what is given ahead. If that has become moot, the rest of the reply still counts."""
    hints, unusable = [], list(divided.unusable)
    for part in arranged_parts(message, divided.ahead):
        known = len(message.events)
        try:
            propose_parts(message, [part])
        except Problem as problem:
            if not divided.now:
                raise
            assert part.verb
            command = spell(part.verb, part.argument)
            words = part.text and join(command, as_message(part.text), between="\n")
            unusable.append((words, _("Not kept for later: {why}").format(why=problem)))
        if divided.inferred:
            hints += [_how_to_change(message, event) for event in message.events[known:]]
    # A word to the table would end an absence.
    if divided.talk and message.state.seat(message.me).away:
        unusable.append((divided.talk, _("You are away, so your remarks are not posted.")))
    elif divided.talk:
        talk_once_shown(message, divided.talk)
        line = _("“{words}” is table talk, and no part of what you wrote ahead.")
        hints.insert(0, line.format(words=one_line(divided.talk)))
    if divided.reasons:
        line = _("“{words}” belongs with your private answer, and is not posted.")
        hints.insert(0, line.format(words=one_line(" ".join(divided.reasons))))
    for words, why in unusable:
        propose(message, Withhold(words))
        propose(message, Note(why))
    for hint in filter(None, dict.fromkeys(hints)):
        propose(message, Note(hint))


def _how_to_change(message: Proposal, event: e.Event) -> str:
    if isinstance(event, e.OrdersGiven) and event.orders != Orders():
        return _("That holds for the whole film. To end it, reply “Clear my orders”.")
    if not isinstance(event, e.GivenAhead):
        return ""
    given = event.ahead
    if given.kind is Owed.FRAME:
        return _("To change it, send it again, or reply “Take back my next scene”.")
    if given.kind is Owed.NARRATE:
        return _("To change it, send it again, or reply “Take back my narration”.")
    line = _(
        "That is private, and not in the story. To end it, reply “Take back my answers ahead”."
    )
    if given.target and given.stance is Stance.SUPPORT and can_ally(message.state, message.me):
        more = _("For your character to join in, reply “If it comes to a fight, I help {who}”.")
        return f"{line} {more.format(who=message.names[given.target])}"
    return line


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
