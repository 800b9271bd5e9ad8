"""Plays a reply in plain words to a mail with several questions, each answer for its own."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import AskBack, Note
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import asking_back, settling
from games.language.bare_text import refuse_stray_command
from games.language.chatter import is_salutation
from games.language.intending import talk
from games.language.labels import Label
from games.language.parse import Part, as_message
from games.language.plain.piecemeal import by_clause, by_number, read_item
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.sentences import verbatim
from games.language.plain.understand import take_apart, understand
from games.language.senses import propose_sense
from games.language.situations import situation_of
from games.lexicon.text import join
from games.lexicon.verbs import Verb, spell
from games.rules.state import Owed, Wait
from games.rules.waits import owed_by

M = Meaning
TELLINGS = (Owed.NARRATE, Owed.EXIT, Owed.FINALE, Owed.CREDITS)
# A question with its words and their sense. The question about publishing has no wait.
Item = tuple[Wait | None, str, Sense]


def answers(message: Proposal, parts: list[Part], labels: Sequence[Label]) -> bool:
    """Proposes the reply if it has to be read piece by piece, and says whether it did."""
    moment, text = message.moment, parts[0].text
    count = len(moment.asked) + moment.publishing
    if parts[0].verb or parts[1:] or moment.quitting or count + bool(moment.draft) < 2:
        return False
    if len(moment.asks(*TELLINGS, Owed.RESCUE)) < len(moment.asked):
        return False
    if not moment.asking and count > 1 and _by_number(message, text, labels):
        return True
    return bool(moment.asks(Owed.RESCUE)) and _by_clause(message, text, labels)


def _by_number(message: Proposal, text: str, labels: Sequence[Label]) -> bool:
    moment, situation = message.moment, situation_of(message)
    questions: list[Wait | None] = [*moment.asked, *[None] * moment.publishing]
    if not (found := by_number(text, len(questions))) or take_apart(text, situation).limit:
        return False
    before, numbered = found
    items = [_item(message, questions[n - 1], words) for n, words in numbered.items()]
    (wait, _words, sense), *more = items
    if not more and (sense.meaning in (M.UNSURE, M.TALK) or (wait and wait.kind in TELLINGS)):
        return False  # "2. Stock" and "1. Mai" begin a story
    unasked = replace(situation, asked=(), asking=None, publishing=False, can_tell=True)
    opening = understand(before, unasked) if before else Sense(M.TALK)
    first = questions[0]
    if opening.meaning is M.WRITE and 1 not in numbered and first and first.kind in TELLINGS:
        items, before = [_item(message, first, before), *items], ""
    elif opening.meaning not in (M.TALK, M.UNSURE) or (opening.story and 1 not in numbered):
        return False
    if any(sense.limit for _wait, _words, sense in items):
        return False
    _refuse_stray_command(text)
    talk(message, "" if is_salutation(before) else before)
    _play(message, items, labels)
    return True


def _item(message: Proposal, wait: Wait | None, words: str) -> Item:
    situation = replace(situation_of(message), asking=None, move=None)
    if wait and wait.kind is Owed.RESCUE:
        return wait, words, read_item(words, situation, wait.about)
    asked = (wait.kind,) if wait else ()
    sense = understand(words, replace(situation, asked=asked, publishing=not wait, doomed=()))
    if not wait and sense.story:
        sense = Sense(M.UNSURE, doubt=Doubt.PUBLISHING, talk=words, limit=sense.limit)
    return wait, words, sense


def _by_clause(message: Proposal, text: str, labels: Sequence[Label]) -> bool:
    moment, situation = message.moment, situation_of(message)
    if situation.asking not in (None, Doubt.CHOICE, Doubt.STORY_OR_TALK):
        return False
    reply = take_apart(text, situation)
    if not (found := by_clause(reply)):
        return False
    waits = {wait.about: wait for wait in moment.asks(Owed.RESCUE)}
    items: list[Item] = [(waits[x.who], "", x) for x in found.rescues if x.who in waits]
    whole = understand(text, situation)
    is_unread = whole.doubt is Doubt.CHOICE or len(items) + found.posts_held > 1
    if not is_unread or len(items) < len(found.rescues) or not (items or reply.story):
        return False
    remarks = verbatim(found.remarks)
    if reply.story:
        tellings = moment.asks(Owed.NARRATE)
        if not tellings or moment.asking or found.posts_held:
            return False
        wait, words, told = _item(message, tellings[0], verbatim(reply.story) if items else text)
        if told.meaning is not M.WRITE or told.limit:
            return False
        remarks = remarks if items else ""
        items.insert(0, (wait, words, told))
    _refuse_stray_command(text)
    if found.posts_held:
        settling.play_choice(message, spell(Verb.POST))
    elif moment.draft and moment.asking and moment.asking.doubt == Doubt.CHOICE:
        first = items[0][2]
        if first.meaning is M.PASS:
            settling.play_choice(message, spell(Verb.PASS, str(first.who)))
        else:
            whom = _("for"), str(first.who)
            settling.play_choice(message, spell(Verb.SACRIFICE, first.steps, *whom))
        items = items[1:]
    _play(message, items, labels)
    talk(message, "" if is_salutation(remarks) else remarks)
    return True


def _refuse_stray_command(text: str) -> None:
    if "/" in text:
        refuse_stray_command(text)


def _play(message: Proposal, items: list[Item], labels: Sequence[Label]) -> None:
    """Plays the clear answers in their order, and asks about the first that is not."""
    unclear = []
    for wait, words, sense in items:
        is_rescue = wait and wait.kind is Owed.RESCUE
        if is_rescue and wait not in owed_by(message.state, message.me):
            talk(message, join(sense.talk, sense.story))
            propose(message, Note(_("That rescue has been settled in the meantime."), urgent=True))
        elif sense.meaning is M.UNSURE:
            unclear.append((wait, words, sense))
        else:
            _answer(message, (wait, words, sense), labels)
    for item in unclear:
        _answer(message, item, labels)


def _answer(message: Proposal, item: Item, labels: Sequence[Label]) -> None:
    """Plays one item as if the mail had asked its question alone."""
    (wait, words, sense), whole, chores = item, message.moment, message.chores
    waiting = AskBack(chores.question, chores.held, chores.still_held)
    if waiting.question and sense.meaning is M.UNSURE:
        # We ask one thing at a time. This question stays open.
        talk(message, words if wait else "")
        return
    message.moment = replace(whole, asked=(wait,) if wait else (), publishing=not wait)
    if wait and wait.kind is Owed.RESCUE and sense.doubt is Doubt.CHOICE:
        own = [label for label in labels if message.names[wait.about] in label.words]
        question = asking_back.question_for(message, replace(sense, story=""), own)
        question = replace(question, asking=replace(question.asking, about=wait.about))
        propose(message, AskBack(question, as_message(words)))
    else:
        propose_sense(message, sense, words)
    if waiting.text and chores.question is not waiting.question:
        propose(message, waiting)
    others = (each for each in whole.asked if each != wait)
    asked = tuple(dict.fromkeys((*others, *message.moment.asked)))
    message.moment = replace(message.moment, asked=asked, publishing=whole.publishing)
