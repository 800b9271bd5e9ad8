"""Reads a reply by mail: its commands, a label that we printed, or its plain words."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games import lexicon
from games.door.intents import AskBack, Intent, Note, Question, Remark, Withhold
from games.door.names import UnclearName
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import (
    ahead_replies,
    asking_back,
    chat_replies,
    settling,
    several,
    since,
    strangers,
    trouble,
)
from games.language.arranging import checked
from games.language.bare_text import refuse_stray_command
from games.language.chatter import is_courtesy, is_salutation, is_short
from games.language.intending import talk
from games.language.interpret import interpret_parts
from games.language.labels import Label, find_label
from games.language.parse import Part, as_message, parse
from games.language.plain.limits import is_personal
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.understand import understand
from games.language.preferences import in_language
from games.language.readers import answer_on_sharing
from games.language.senses import keep_sealed, propose_sense, unless_sealed
from games.language.side_changes import with_change_of_side
from games.language.situations import situation_of
from games.language.trades import trades_of
from games.lexicon.text import fold, join, one_line
from games.lexicon.verbs import Trait, Verb, find_verb, has, spell
from games.rules import commands as c
from games.rules import events as e
from games.rules.state import Owed
from games.rules.undo import is_reversible

# Alone in a reply, these need no slash, whatever was asked.
BARE_COMMANDS = (Verb.HELP, Verb.STATUS, Verb.RECAP, Verb.UNDO, Verb.POST, Verb.RESUME)
NO_MOVES = (
    *(Meaning.WRITE, Meaning.TALK, Meaning.UNSURE, Meaning.NAME),
    *(Meaning.UNDO, Meaning.RECAP, Meaning.WAS_TALK),
)
LONGEST_QUOTE = 80


def interpret_reply(message: Proposal, text: str, labels: Sequence[Label]) -> list[Intent]:
    """Returns a reply's intents. `labels` are those of the options that its seat has."""
    parts, held = checked(parse(text)), message.moment.draft
    if chat_replies.settles(message, parts):
        return message.intents
    if strangers.answers(message, parts) or trouble.holds(message, parts):
        return message.intents
    if message.moment.sharing and (answer := answer_on_sharing(parts, message.names)):
        propose(message, answer)
        return message.intents
    try:
        divided = ahead_replies.divide(message, parts)
        is_open = divided.now and not ahead_replies.answers_on_orders(message, divided.now)
        if is_open and several.answers(message, divided.now, labels):
            _tell_how_it_was_read(message)
        elif is_open and not settling.settles(message, divided.now, labels):
            _read(message, divided.now, labels)
        ahead_replies.propose_ahead(message, divided)
    except Problem as problem:
        if not (question := _mending(message, problem)):
            calls_up_held = held in message.chores.used_drafts and is_short(text)
            problem.wordless |= calls_up_held or _is_only_a_label(text, labels)
            raise
        return [settling.asked_again(message, question) or AskBack(question, text)]
    if any(isinstance(event, e.CameBack) for event in message.events):
        propose(message, Remark("", urgent=True))
    if _is_nameless(message) and not message.chores.question:
        propose(message, AskBack(asking_back.name()))
    return message.intents


def _read(message: Proposal, parts: list[Part], labels: Sequence[Label]) -> None:
    text, asides = parts[0].text, parts[1:]
    if parts[0].verb or any(part.verb is not Verb.OOC or not part.text for part in asides):
        _commands(message, parts)
        return
    if command := _bare_command(text) or _subject_to_leave_out(text):
        interpret_parts(message, parse(command))
    elif (found := find_label(text, labels)) and not _goes_on(message, text, found[1]):
        _label(message, *found)
    else:
        sense = _in_context(message, understand(text, situation_of(message)), text)
        whole = join(text, *(f"(({aside.prose}))" for aside in asides))
        if sense.meaning is not Meaning.UNSURE and (avoid := _subject_in_passing(sense)):
            propose(message, Withhold(as_message(sense.private)))
            interpret_parts(message, parse(avoid))
            sense = replace(sense, limit="", private="")
        with in_language(sense.language):
            propose_sense(message, sense, whole, labels)
            _tell_what_was_inferred(message, sense, text)
        if message.chores.held:
            return
    for aside in asides:
        talk(message, aside.prose)


def _in_context(message: Proposal, sense: Sense, text: str) -> Sense:
    """Corrects a reading by what the words alone don't show."""
    if sense.meaning in NO_MOVES and "/" in text and not sense.limit:
        refuse_stray_command(text)
    if sense.doubt in (Doubt.WHOM, Doubt.CHOICE) and (trades := trades_of(message)):
        sense = understand(text, replace(situation_of(message), trades=trades))
    sense = since.story_from_before_the_conflict(message, sense, text) or sense
    if sense.doubt is Doubt.STORY_OR_TALK and message.moment.out_of_character and is_short(text):
        return Sense(Meaning.TALK, talk=text)
    narrates = message.moment.asks(Owed.NARRATE)
    if sense.meaning is Meaning.TALK and narrates and message.can(c.AddNothing(message.me)):
        # A second narrator may pass in the words in which one passes the credits.
        passing = understand(text, replace(situation_of(message), asked=(Owed.CREDITS,)))
        if passing.meaning is Meaning.PASS:
            return passing
    if sense.meaning is not Meaning.TALK and is_salutation(sense.talk):
        return replace(sense, talk="")
    return with_change_of_side(message, sense, text)


def _commands(message: Proposal, parts: list[Part]) -> None:
    """Plays a message that has commands, keeping a limit that its bare text names private."""
    bare = parts[0].text if parts[0].verb is None else ""
    sense = understand(bare, situation_of(message)) if bare else None
    if sense and sense.limit and not any(has(part.verb, Trait.ANONYMOUS) for part in parts):
        parts = [Part(None, text=sense.story), *parts[1:]] if sense.story else parts[1:]
        propose(message, Withhold(as_message(sense.private)))
        propose(message, AskBack(asking_back.limit(sense.limit)))
    elif sense and sense.meaning is Meaning.TALK and _is_beside_a_move(parts[1:]):
        parts = [Part(Verb.OOC, text=bare), *parts[1:]]
    interpret_parts(message, parts, guard_chatter=True)


def _is_beside_a_move(parts: list[Part]) -> bool:
    """Whether no command here would take the text above it for its own."""
    return all(has(part.verb, Trait.CARRIES_TEXT | Trait.ANSWER) for part in parts)


def _bare_command(text: str) -> str:
    word = text.strip(' \xa0.!*_"“”„') if len(text) <= 40 else ""
    if (verb := find_verb(word)) in BARE_COMMANDS:
        return spell(verb)
    language = len(word) > 2 and lexicon.meanings("languages").get(fold(word))
    return spell(Verb.LANGUAGE, language) if language else ""


def _subject_to_leave_out(text: str) -> str:
    """Returns the command for a reply that is the invitation's phrase and one subject."""
    phrase = re.escape(_("Please leave out"))
    found = re.fullmatch(rf"[\"“„]?{phrase}[\"”“]?:? +([^\n.!?]{{2,80}})[.!]*", text, re.I)
    return spell(Verb.AVOID, found[1]) if found else ""


def _subject_in_passing(sense: Sense) -> str:
    """Returns the command for a limit that uses our phrase, if its subject is free of reasons."""
    phrase = re.escape(_("Please leave out"))
    found = re.findall(rf"\b{phrase}:? +([^\n.,;!?]{{2,80}})(?:[\n.,;!]|$)", sense.private, re.I)
    if not sense.limit or ";" in sense.limit or len(found) != 1 or is_personal(found[0]):
        return ""
    return spell(Verb.AVOID, found[0])


def _is_only_a_label(text: str, labels: Sequence[Label]) -> bool:
    found = find_label(text, labels)
    return not found[1] if found else bool(_bare_command(text))


def _goes_on(message: Proposal, text: str, rest: str) -> bool:
    """Whether a second move follows the label: "Save Ada. Not Bo"."""
    if not rest:
        return False
    situation = situation_of(message)
    declines = situation.doomed and understand(rest, situation).meaning is Meaning.PASS
    return bool(declines) or understand(text, situation).then is Meaning.PASS


def _label(message: Proposal, label: Label, rest: str) -> None:
    """Plays a label's command, with what follows it sorted into story and table talk."""
    parts = parse(label.command)
    if rest and not has(parts[0].verb, Trait.NEEDS_TEXT):
        sense = understand(rest, replace(situation_of(message), asked=(), asking=None))
        if sense.limit:
            propose(message, Withhold(as_message(sense.private)))
            propose(message, AskBack(asking_back.limit(sense.limit)))
        elif not (sense.meaning is Meaning.WRITE and sense.story):
            sense = Sense(Meaning.TALK, talk=rest)
        secret = has(parts[0].verb, Trait.TARGETED) and situation_of(message).sealed
        if secret:
            keep_sealed(message, sense.talk)
        talk(message, "" if secret else sense.talk)
        is_side = parts[0].verb in (Verb.ALLY, Verb.SUPPORT, Verb.PASS)
        rest = unless_sealed(message, sense.story) if is_side else sense.story
    interpret_parts(message, [replace(parts[0], text=rest)])


def _mending(message: Proposal, problem: Problem) -> Question | None:
    """Returns the one question whose answer would mend a refused message, if there is one."""
    if isinstance(problem, UnclearName):
        return asking_back.whom(message, str(problem), problem.seats, typed=problem.typed)
    return asking_back.stakes(None) if problem.code == Code.NEEDS_STAKES else None


def _is_nameless(message: Proposal) -> bool:
    has_cast = any(isinstance(event, e.CharacterCast) for event in message.events)
    return has_cast and not message.chores.seat.get("character")


def _tell_how_it_was_read(message: Proposal) -> None:
    if not message.events:
        return
    if is_reversible(tuple(message.events)):
        line = _("That is how we read your words. If you meant something else, reply “{undo}”.")
    else:
        line = _("That is how we read your words. If it was not meant, tell the table at once.")
    propose(message, Note(line.format(undo=spell(Verb.UNDO).removeprefix("/"))))


def _tell_what_was_inferred(message: Proposal, sense: Sense, text: str) -> None:
    """Says in one line what we made of plain words, and how to put it right."""
    if not message.events or message.chores.held:
        return
    undo = spell(Verb.UNDO).removeprefix("/")
    is_keyword = find_verb(text[:40].strip(" .!*_")) is not None
    if (sense.meaning not in NO_MOVES or sense.then) and not is_keyword:
        _tell_how_it_was_read(message)
    elif sense.meaning is Meaning.TALK or (sense.talk and sense.story):
        words = one_line(sense.talk)
        words = words if len(words) <= LONGEST_QUOTE else f"{words[:LONGEST_QUOTE]}…"
        line = _(
            "“{words}” went to the table, not into the story. If that is wrong, reply “That was "
            "story” or “{undo}”."
        )
        urgent = bool(sense.story) and not is_courtesy(sense.talk)
        propose(message, Note(line.format(words=words, undo=undo), urgent))
