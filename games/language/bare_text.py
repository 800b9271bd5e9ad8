"""Just write: what the text before any command is, given what was asked."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.language.parse import Part, join
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.words import Verb, find_verb
from games.rules import commands as c
from games.rules.narration import TELLINGS
from games.rules.state import Owed, Status

CHATTER_WORDS = 20
# Scripts without spaces have few "words", so length counts too.
CHATTER_CHARACTERS = 200

WRITINGS = {Owed.CAST: Verb.CHARACTER, Owed.FRAME: Verb.FRAME} | dict.fromkeys(
    TELLINGS, Verb.NARRATE
)
YES_OR_NO = (Owed.ANSWER, Owed.CONSENT, Owed.RESCUE, Owed.SIDE)
# A word that needs no slash on the first line, and the questions that it can answer.
BARE_WORDS = {
    Verb.YES: YES_OR_NO,
    Verb.NO: YES_OR_NO,
    Verb.ACCEPT: (Owed.ANSWER, Owed.CONSENT),
    Verb.CONSENT: (Owed.ANSWER, Owed.CONSENT),
    Verb.REFUSE: (Owed.ANSWER, Owed.CONSENT),
    Verb.BACKDOWN: (Owed.ANSWER, Owed.CONSENT),
    Verb.DONE: (Owed.PLAY, Owed.CLOSE, Owed.CREDITS),
    Verb.CLOSE: (Owed.PLAY, Owed.CLOSE),
    Verb.PASS: (*YES_OR_NO, Owed.FRAME, Owed.PLAY, Owed.CREDITS),
}
SCENE_MOVES = {Verb.ENTER, Verb.DONE, Verb.CLOSE, Verb.CHALLENGE, Verb.STORY, Verb.SACRIFICE}
QUALIFIERS = {Verb.WITH, Verb.PERIL, Verb.ZOMBIES, Verb.OVERRULE}
GAME_MOVES = {
    *SCENE_MOVES,
    *QUALIFIERS,
    *BARE_WORDS,
    *WRITINGS.values(),
    *(Verb.ALLY, Verb.SUPPORT),
}
# Whoever writes above one of these is explaining it, at whatever length.
EXPLAINED = {
    *(Verb.EXTEND, Verb.RESUME, Verb.DRAW, Verb.DISCARD, Verb.TRADE, Verb.POST),
    *(Verb.OBJECT, Verb.VETO, Verb.REWRITE),
}


def with_verb(message: Proposal, parts: list[Part], guard_chatter: bool) -> list[Part]:
    """The parts of a message, with any bare text at its start given its command."""
    if not parts or parts[0].verb:
        return parts
    text, rest = parts[0].text, parts[1:]
    if answer := _bare_answer(message, text):
        # "Yes" above "/accept" is one answer, not two.
        repeated = any(part.verb in BARE_WORDS for part in rest)
        return [Part(Verb.OOC, text=text) if repeated else answer, *rest]

    verb = _meant(message)
    for index, part in enumerate(rest):
        if _lacks_text(message, part, verb):
            return [*rest[:index], replace(part, text=text), *rest[index + 1 :]]
    verbs: set[Verb | None] = {part.verb for part in rest if part.verb is not Verb.OOC}
    if _is_talk(message, text, verb, verbs):
        return [Part(Verb.OOC, text=text), *rest]
    if guard_chatter and not verbs and verb is not Verb.STORY and _is_short(text):
        raise Problem(_chatter(verb))
    return [Part(verb, text=text), *rest]


def _bare_answer(message: Proposal, text: str) -> Part | None:
    first, _newline, rest = text.partition("\n")
    verb = find_verb(first[:40].strip(" \xa0.!,*_")) if len(first) < 40 else None
    if verb is None or verb not in BARE_WORDS:
        return None
    plain = verb in (Verb.YES, Verb.NO)
    asked = message.moment.asks(*BARE_WORDS[verb]) or (plain and message.moment.quitting)
    owed = not plain and any(map(message.owes, BARE_WORDS[verb]))
    return Part(verb, text=rest.strip()) if asked or owed else None


def _meant(message: Proposal) -> Verb:
    for wait in message.moment.asks(*WRITINGS):
        # A second reply to the call for a framing goes on with the scene.
        framed = wait.kind is Owed.FRAME and message.state.scene and message.is_same_turn()
        if not framed:
            return WRITINGS[wait.kind]
    return Verb.STORY


def _lacks_text(message: Proposal, part: Part, meant: Verb) -> bool:
    """Whether the command came after its text instead of before it."""
    if part.text:
        return False
    if part.verb is Verb.SACRIFICE:
        return meant is Verb.STORY and not message.can(c.Tell(message.me))
    if part.verb is Verb.OOC:
        return not part.argument
    short = len(part.argument.split()) <= 5 and not part.argument.endswith((".", "!", "?"))
    if part.verb is Verb.NARRATE:
        return meant is Verb.NARRATE and not part.argument
    return part.verb in (Verb.FRAME, Verb.CHARACTER) and meant is part.verb and short


def _is_talk(message: Proposal, text: str, meant: Verb, verbs: set[Verb | None]) -> bool:
    state, moment = message.state, message.moment
    if meant in verbs and meant is not Verb.STORY:
        return True
    if Verb.PASS in verbs and not moment.asks(Owed.SIDE):
        # A narration can't be passed, so there the pass is about a rescue or the next turn.
        return meant is not Verb.NARRATE or bool(moment.asks(Owed.CREDITS)) or _is_short(text)
    if verbs & {Verb.CONSENT, Verb.REFUSE, Verb.ACCEPT, Verb.BACKDOWN} and moment.asks(
        Owed.CONSENT
    ):
        return True
    if Verb.REFUSE in verbs and message.can(c.Refuse(message.me)):
        return True
    if verbs and not verbs & GAME_MOVES and (verbs & EXPLAINED or _is_short(text)):
        return True
    if meant is Verb.CHARACTER:
        return state.status is Status.CASTING and state.seat(message.me).cast
    if meant is Verb.STORY:
        no_story = state.status in (Status.CASTING, Status.FINISHED)
        coming_back = moment.away and (_is_short(text) or not message.can(c.Tell(message.me)))
        greeting = verbs & set(WRITINGS.values()) and not message.can(c.Tell(message.me))
        return bool((no_story and moment.turn == state.turn) or coming_back or greeting)
    return False


def _is_short(text: str) -> bool:
    return len(text) < CHATTER_CHARACTERS and len(text.split()) < CHATTER_WORDS


def _chatter(verb: Verb) -> str:
    what = {
        Verb.CHARACTER: _("That is short for a character, so it has not been posted."),
        Verb.FRAME: _("That is short for a framing, so it has not been posted."),
        Verb.NARRATE: _("That is short for a narration, so it has not been posted."),
    }[verb]
    ask = _("Did you mean it (/post), was it table talk (/ooc), or do you need time (/extend)?")
    return join(what, ask, between=" ")
