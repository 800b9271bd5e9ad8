"""Just write: what the text before any command is, given what was asked."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.chatter import first_word, is_courtesy, is_short, stray_command
from games.language.parse import Part
from games.language.publishing import doubt_consent
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, find_verb, has
from games.rules import commands as c
from games.rules.narration import TELLINGS
from games.rules.state import Owed, Status

WRITINGS = {
    Owed.CAST: Verb.CHARACTER,
    Owed.FRAME: Verb.FRAME,
    Owed.REWRITE: Verb.REWRITE,
    **dict.fromkeys(TELLINGS, Verb.NARRATE),
}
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


def with_verb(message: Proposal, parts: list[Part], guard_chatter: bool) -> list[Part]:
    """The parts of a message, with any bare text at its start given its command."""
    if own := _post_this(message, parts):
        parts, guard_chatter = own, False
    if parts[0].verb:
        return parts
    text, rest = parts[0].text, parts[1:]
    if answer := _bare_answer(message, text):
        # "Yes" above "/accept" is one answer, not two.
        repeated = any(part.verb in (*BARE_WORDS, Verb.POST, Verb.QUIT) for part in rest)
        return [Part(Verb.OOC, text=text) if repeated else answer, *rest]

    verb = meant_verb(message)
    for index, part in enumerate(rest):
        if _lacks_text(message, part, verb, text):
            return [*rest[:index], replace(part, text=text), *rest[index + 1 :]]
    verbs: set[Verb | None] = {part.verb for part in rest if part.verb is not Verb.OOC}
    if guard_chatter and not verbs:
        doubt_consent(text, message.moment)
    is_talk = _is_talk(message, text, verb, verbs)
    if is_talk and _any(verbs, Trait.ANONYMOUS):
        propose(message, Withhold(text))
        return rest
    if is_talk:
        return [Part(Verb.OOC, text=text), *rest]
    if guard_chatter and not verbs:
        _doubt(message, verb, text)
    return [Part(verb, text=text), *rest]


def _any(verbs: set[Verb | None], trait: Trait) -> bool:
    return any(has(verb, trait) for verb in verbs)


def _post_this(message: Proposal, parts: list[Part]) -> list[Part] | None:
    """`/post` beside new words means those words, unless they only nod to a receipt."""
    if parts[0].verb not in (None, Verb.POST) or all(p.verb is not Verb.POST for p in parts):
        return None
    text = join(*(part.prose for part in parts if part.verb in (None, Verb.POST)))
    if not text or is_courtesy(text) or (message.moment.draft and is_short(text)):
        return None
    return [Part(None, text=text), *(p for p in parts if p.verb not in (None, Verb.POST))]


def _bare_answer(message: Proposal, text: str) -> Part | None:
    moment = message.moment
    first, _newline, rest = text.partition("\n")
    verb = find_verb(first.strip(" \xa0.!,*_")) if len(first) < 40 else None
    if moment.quitting and verb is None and first_word(text) in (Verb.YES, Verb.NO):
        return Part(first_word(text), text=text)
    if verb is None or verb not in BARE_WORDS:
        return None
    plain = verb in (Verb.YES, Verb.NO)
    asked = moment.asks(*BARE_WORDS[verb]) or (
        plain and (moment.quitting or moment.asks_only_consent)
    )
    if asked or (not plain and any(map(message.owes, BARE_WORDS[verb]))):
        return Part(verb, text=rest.strip())
    if plain and moment.draft:
        return Part(Verb.POST if verb is Verb.YES else verb, text=rest.strip())
    return None


def meant_verb(message: Proposal) -> Verb:
    """Returns the writing that the answered mail asked for, or else story."""
    for wait in message.moment.asks(*WRITINGS):
        # A second reply to the call for a framing goes on with the scene.
        framed = wait.kind is Owed.FRAME and message.state.scene and message.is_same_turn()
        if not framed:
            return WRITINGS[wait.kind]
    return Verb.STORY


def _lacks_text(message: Proposal, part: Part, meant: Verb, above: str) -> bool:
    """Whether the command came after its text instead of before it."""
    if part.text or (is_courtesy(above) and part.verb is not Verb.OOC):
        return False
    match part.verb:
        case Verb.SACRIFICE:
            return meant is Verb.STORY and not message.can(c.Tell(message.me))
        case Verb.OOC | Verb.SETTING | Verb.OPENING | Verb.NEXT | Verb.IFWIN:
            return not part.argument
        case Verb.REWRITE | Verb.EDIT:
            return len(part.argument.split()) <= 1
        case Verb.NARRATE:
            return meant is Verb.NARRATE and not part.argument
    short = len(part.argument.split()) <= 5 and not part.argument.endswith((".", "!", "?"))
    return part.verb in (Verb.FRAME, Verb.CHARACTER) and meant is part.verb and short


def _is_talk(message: Proposal, text: str, meant: Verb, verbs: set[Verb | None]) -> bool:
    state, moment = message.state, message.moment
    if verbs and (is_courtesy(text) or (meant in verbs and meant is not Verb.STORY)):
        return True
    if Verb.PASS in verbs and not moment.asks(Owed.SIDE):
        # A narration can't be passed, so there the pass is about a rescue or the next turn.
        return meant is not Verb.NARRATE or bool(moment.asks(Owed.CREDITS)) or is_short(text)
    if verbs & {Verb.CONSENT, Verb.REFUSE, Verb.ACCEPT, Verb.BACKDOWN} and moment.asks(
        Owed.CONSENT
    ):
        return True
    if Verb.REFUSE in verbs and message.can(c.Refuse(message.me)):
        return True
    if (
        verbs
        and not _any(verbs, Trait.MOVE | Trait.EARLY)
        and (_any(verbs, Trait.EXPLAINED) or is_short(text))
    ):
        return True
    if meant is Verb.CHARACTER:
        return state.status is Status.CASTING and state.seat(message.me).cast
    if meant is Verb.STORY:
        can_tell = message.can(c.Tell(message.me))
        no_story = state.status in (Status.CASTING, Status.FINISHED) and moment.turn == state.turn
        as_a_player = moment.out_of_character and (is_short(text) or not can_tell)
        return no_story or as_a_player or bool(verbs & set(WRITINGS.values()) and not can_tell)
    return False


def refuse_stray_command(text: str) -> None:
    """Raises for a command that missed the start of its line."""
    if stray := stray_command(text):
        problem = _("If you meant the command /{word}, put it at the start of a line.")
        raise Problem(problem.format(word=stray))


def _doubt(message: Proposal, verb: Verb, text: str) -> None:
    """Chatter is not canon: hold a mail that has no command and may not mean what it would do."""
    refuse_stray_command(text)
    scene = message.state.scene
    ends_scene = scene and scene.closing and scene.to_play == {message.me}
    if verb is Verb.REWRITE:
        # After a strike a long apology is as likely as a rewrite.
        doubt = _("That could be your rewrite, or a word to the table.")
    elif not is_short(text) or (verb is Verb.STORY and not ends_scene):
        return
    else:
        doubt = {
            Verb.CHARACTER: _("That is short for a character, so it has not been posted."),
            Verb.FRAME: _("That is short for a framing, so it has not been posted."),
            Verb.NARRATE: _("That is short for a narration, so it has not been posted."),
            Verb.STORY: _("That is short for the last word of a scene, so it has not been posted."),
        }[verb]
    ask = _("Did you mean it (/post), was it table talk (/ooc), or do you need time (/extend)?")
    raise Problem(join(doubt, ask, between=" "))
