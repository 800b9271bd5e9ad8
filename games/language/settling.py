"""Takes the answer to a question that we asked back, and uses the words that were held for it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.intents import AskBack, Note, Question, UseDraft, Withhold
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import asking_back, limit_replies
from games.language.held import as_table_talk
from games.language.intending import say, talk
from games.language.interpret import interpret_parts, sense_of
from games.language.labels import Label, find_label
from games.language.parse import Part, as_message, parse
from games.language.plain.challenges import challenge_in
from games.language.plain.character import read_name
from games.language.plain.invitations import LONGEST_BARE_NAME
from games.language.plain.partly import divide_held
from games.language.plain.remarks import LONGEST_TRY_AT_A_SIDE, has_remark
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.understand import OPENING, take_apart, understand
from games.language.preferences import in_language
from games.language.senses import (
    keep_sealed,
    propose_sense,
    unless_narration,
    unless_sealed,
    write,
)
from games.language.situations import is_about_sides, situation_of, situation_then, story_in
from games.lexicon import either
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, find_verb, has, spell
from games.models import Draft
from games.rules.events import Quitted
from games.rules.state import Owed

M = Meaning
# With one of these, the held words go along.
ANSWERS = {
    *(M.ACCEPT, M.BACK_DOWN, M.CONSENT, M.REFUSE, M.PASS, M.DONE, M.CLOSE),
    *(M.ALLY, M.SUPPORT, M.SACRIFICE, M.CHALLENGE, M.LEAVE, M.PUBLIC_YES, M.PUBLIC_NO),
}
TAKING_HELD_WORDS = (
    Doubt.CHOICE,
    Doubt.ALLY_OR_SUPPORT,
    Doubt.WHOM,
    Doubt.CONFIRM,
    Doubt.PUBLISHING,
)
ABOUT_THE_HELD = (M.POST_HELD, M.HELD_IS_TALK, M.HELD_IS_BOTH)
LOOKING_UP = (Verb.HELP, Verb.STATUS, Verb.RECAP)
# These questions are not about the held story, which only waits for their answer.
BESIDE_THE_STORY = (Doubt.LIMIT, Doubt.STOP_OR_LEAVE)
SETTLING_THOSE = (Verb.AVOID, Verb.OFFSCREEN, Verb.MAIL)
NARROWER = (Doubt.ALLY_OR_SUPPORT, Doubt.WHOM)
YES_OR_NO = {Verb.YES: M.YES, Verb.NO: M.NO}


def settles(message: Proposal, parts: list[Part], labels: Sequence[Label]) -> bool:
    """Proposes the reply if it answers our question back, and says whether it did."""
    if not _answers(message, parts, labels):
        return False
    if _doubt(message) in BESIDE_THE_STORY and not message.chores.question:
        draft = _draft(message)
        if (
            draft
            and draft.code == Draft.Code.UNCLEAR
            and draft.pk not in message.chores.used_drafts
        ):
            # The answer must count even if the story no longer fits.
            with message.if_possible():
                _play_what_waited(message, draft, labels)
    return True


def _play_what_waited(message: Proposal, draft: Draft, labels: Sequence[Label]) -> None:
    """Plays the story that stood beside the words that we asked about, if its author stays."""
    text, sense = draft.text, sense_of(message, draft)
    leaves = any(isinstance(event, Quitted) for event in message.events)
    if leaves or (sense.doubt is Doubt.STOP_OR_LEAVE and not sense.story):
        return
    propose(message, UseDraft(draft.pk))
    if sense.limit or sense.doubt is Doubt.STOP_OR_LEAVE:
        propose(message, Withhold(as_message(join(sense.private, sense.talk))))
        text, sense = sense.story, understand(sense.story, situation_then(message, draft))
    if text:
        propose_sense(message, sense, text, labels)


def _answers(message: Proposal, parts: list[Part], labels: Sequence[Label]) -> bool:
    moment, first = message.moment, parts[0]
    if not (moment.asking or moment.draft or moment.quitting):
        return False
    choices = (
        [Label(*choice, answers=True) for choice in moment.asking.choices] if moment.asking else []
    )
    if first.verb or len(parts) > 1:
        if moment.asking and first.verb in YES_OR_NO and _wants_yes_or_no(message):
            return _by_meaning(message, Sense(YES_OR_NO[first.verb]), labels)
        if first.verb in SETTLING_THOSE and _doubt(message) in BESIDE_THE_STORY and not parts[1:]:
            interpret_parts(message, parts)
            return True
        return _by_command(message, parts)
    # About a side, "help" is what the character does.
    if find_verb(first.text.strip(" .!")) in LOOKING_UP and not is_about_sides(message):
        return False
    text = _by_place(first.text, choices)
    if _completes(message, text, labels):
        return True
    if found := find_label(text, [*choices, *(x for x in labels if x.answers)]):
        label, rest = found
        if not label.command:
            return _by_meaning(message, Sense(M.NO), labels)
        if not rest:
            play_choice(message, label.command)
            return True
    sense = understand(text, situation_of(message))
    printed = find_label(text, labels)
    if _doubt(message) is Doubt.LIMIT and sense.meaning not in ABOUT_THE_HELD and not printed:
        with in_language(sense.language):
            if command := limit_replies.settle(message, text, sense, labels):
                play_choice(message, command)
        return True
    if sense.meaning is M.HELD_IS_BOTH:
        return _divides_the_held(message, text) or _by_meaning(message, Sense(M.POST_HELD), labels)
    return _by_meaning(message, sense, labels)


def _divides_the_held(message: Proposal, answer: str) -> bool:
    """Posts held words as story and as talk, divided as the answer says."""
    draft = _draft(message)
    if not draft or any(part.verb for part in parse(draft.text)):
        return False
    held = take_apart(draft.text, situation_then(message, draft))
    parts = divide_held(held, take_apart(answer, situation_of(message)))
    if not parts or held.limit or is_about_sides(message):
        return False
    propose(message, UseDraft(draft.pk))
    follows = draft.text.startswith(parts.story[:OPENING])
    propose_sense(
        message,
        Sense(M.WRITE, story=parts.story, talk=parts.talk, talk_follows=follows),
        draft.text,
    )
    propose(
        message,
        Note(
            _("“{words}” went to the table, and the rest into the story.").format(words=parts.talk),
            urgent=True,
        ),
    )
    return True


def asked_again(message: Proposal, question: Question) -> AskBack | None:
    """Returns the question about the same held message, if it was that one that fell short."""
    draft = message.moment.draft
    return AskBack(question, draft=draft) if draft in message.chores.used_drafts else None


def _by_place(text: str, choices: Sequence[Label]) -> str:
    """Returns the words of the choice that "the first one" means, or else the text."""
    for choice, place in zip(choices, ("first_choice", "second_choice"), strict=False):
        if re.fullmatch(rf"{either(place)}[.!\s]*", text.strip(), re.I):
            return choice.words
    return text


def _draft(message: Proposal) -> Draft | None:
    return message.seat.drafts.filter(pk=message.moment.draft or 0).first()


def _doubt(message: Proposal) -> Doubt | None:
    return Doubt(message.moment.asking.doubt) if message.moment.asking else None


def _wants_yes_or_no(message: Proposal) -> bool:
    return _doubt(message) in (Doubt.CONFIRM, Doubt.LIMIT)


def _offers_to_post(message: Proposal) -> bool:
    """Whether we asked if a move was meant by words that could also be story."""
    choices = message.moment.asking.choices if message.moment.asking else ()
    posts = any(command == spell(Verb.POST) for _words, command in choices)
    return posts and _doubt(message) is Doubt.CONFIRM


def play_choice(message: Proposal, command: str) -> None:
    """Plays a command, with the held words if it answers our question about them."""
    parts = parse(command)
    if not _by_command(message, parts):
        interpret_parts(message, parts)


def _by_command(message: Proposal, parts: list[Part]) -> bool:
    """Plays a command that answers the question, with the held words."""
    first, draft = parts[0], _draft(message)
    is_answer = has(first.verb, Trait.ANSWER | Trait.TARGETED) or first.verb is Verb.PUBLIC
    if draft and has(first.verb, Trait.BREAK) and _doubt(message) is Doubt.CONFIRM:
        propose(message, UseDraft(draft.pk))
        talk(message, as_table_talk(draft.text))
        interpret_parts(message, parts)
        return True
    if not (draft and is_answer and _doubt(message) in TAKING_HELD_WORDS):
        return False
    held = _use(message, draft, for_stakes=first.verb is Verb.CHALLENGE)
    if first.verb in (Verb.ALLY, Verb.SUPPORT, Verb.PASS):
        held = replace(held, story=unless_sealed(message, held.story))
    if first.verb is Verb.SACRIFICE:
        held = replace(held, story=unless_narration(message, held.story))
    if first.verb is Verb.CHALLENGE:
        if held.story and held.stakes:
            write(message, held.story, more=True)
        held = replace(held, story=held.stakes or held.story)
    declines = first.verb is Verb.PASS and message.moment.asks(Owed.RESCUE) and not parts[1:]
    if declines and held.story:
        who, said = _named(message, first.argument), join(held.talk, first.text)
        propose_sense(message, Sense(M.PASS, who, story=held.story, talk=said), "")
    elif has(first.verb, Trait.CARRIES_TEXT | Trait.TARGETED):
        talk(message, held.talk)
        interpret_parts(message, [replace(first, text=join(held.story, first.text)), *parts[1:]])
    else:
        propose_sense(message, Sense(M.TALK, story=held.story, talk=held.talk), "")
        interpret_parts(message, parts)
    return True


def _by_meaning(message: Proposal, sense: Sense, labels: Sequence[Label]) -> bool:
    moment, draft = message.moment, _draft(message)
    if draft and sense.doubt is Doubt.STAKES and _doubt(message) is not Doubt.STAKES:
        # The held words say what is at stake.
        sense = replace(sense, meaning=M.CHALLENGE, doubt=None, talk="")
    if draft and sense.meaning is M.CHALLENGE and not sense.who:
        return _challenges_with_held(message, draft, labels)
    takes_held = _doubt(message) in TAKING_HELD_WORDS or sense.meaning is M.CHALLENGE
    if moment.quitting and sense.meaning in (M.YES, M.NO):
        verb = Verb.YES if sense.meaning is M.YES else Verb.NO
        interpret_parts(message, [Part(verb, text=sense.talk)])
    elif sense.meaning is M.YES and moment.asking and moment.asking.choices:
        play_choice(message, moment.asking.choices[0][1])
    elif sense.meaning in (M.POST_HELD, M.HELD_IS_TALK, M.YES):
        play_choice(message, spell(Verb.OOC if sense.meaning is M.HELD_IS_TALK else Verb.POST))
    elif sense.meaning is M.DROP_HELD and draft:
        propose(message, UseDraft(draft.pk))
        say(message, _("The held message is discarded."))
    elif sense.meaning is M.NO and draft and _offers_to_post(message):
        propose(message, AskBack(asking_back.story_or_talk(message), draft=draft.pk))
    elif sense.meaning in (M.NO, M.DROP_HELD):
        say(message, _("All right. Nothing has changed."), urgent=True)
    elif sense.meaning is M.STOP_MAIL and _doubt(message) is Doubt.STOP_OR_LEAVE:
        propose_sense(message, sense, "")
    elif sense.meaning in ANSWERS and draft and moment.asking and takes_held:
        held = _use(message, draft, for_stakes=sense.meaning is M.CHALLENGE)
        both = replace(sense, story=join(held.story, sense.story), talk=join(held.talk, sense.talk))
        propose_sense(message, replace(both, stakes=sense.stakes or held.stakes), draft.text)
    elif (
        sense.meaning is M.UNSURE
        and draft
        and moment.asking
        and not sense.story
        and not sense.limit
    ):
        # A nod must not displace the words that wait for an answer.
        question = Question(draft.reason or draft.why, moment.asking)
        if sense.doubt in NARROWER and sense.doubt is not _doubt(message):
            question = asking_back.question_for(message, sense, labels)
        else:
            propose(message, Note(_("Sorry, we still can't tell. Please pick one of the choices.")))
        _pass_on(message, sense.talk)
        propose(message, AskBack(question, draft=draft.pk))
    elif sense.meaning is M.TALK and draft:
        propose_sense(message, sense, "")
        again = Question(draft.why, moment.asking) if moment.asking else None
        propose(message, AskBack(again, draft=draft.pk))
    else:
        return False
    return True


def _challenges_with_held(message: Proposal, draft: Draft, labels: Sequence[Label]) -> bool:
    """Makes a challenge of the held words, against the one whom they name; or asks whom."""
    held = challenge_in(take_apart(draft.text, situation_then(message, draft)))
    if held.who:
        return _by_meaning(message, Sense(M.CHALLENGE, who=held.who), labels)
    propose(message, AskBack(asking_back.question_for(message, held), draft=draft.pk))
    return True


def _use(message: Proposal, draft: Draft, for_stakes: bool = False) -> Sense:
    """Uses up the draft. Returns those of its words that should go with the answer."""
    sense = sense_of(message, draft)
    propose(message, UseDraft(draft.pk))
    if for_stakes:
        if sense.story or sense.stakes:
            return replace(sense, talk=_worth_saying(message, sense.talk))
        return replace(sense, story=sense.talk, talk="")
    # An answer says nothing of whether the held words were story, so only sure story is posted.
    story, rest = story_in(message, sense.story)
    if sense.doubt is Doubt.PUBLISHING and sense.story and message.owes(Owed.CREDITS):
        story, rest = sense.story, ""
    if sense.doubt is Doubt.PUBLISHING and len(sense.talk.split()) <= LONGEST_TRY_AT_A_SIDE:
        # A try at saying no would show the table whose no it is.
        return replace(sense, story=story, talk=rest)
    if is_about_sides(message):
        # Talk must not give a side away.
        keep_sealed(message, join(sense.talk, rest))
        return replace(sense, story=story, talk="")
    said = sense.talk if sense.doubt is Doubt.CHOICE else _worth_saying(message, sense.talk)
    return replace(sense, story=story, talk=join(said, rest))


def _worth_saying(message: Proposal, words: str) -> str:
    """Returns talk, unless it was only a try at answering."""
    return words if words and has_remark(words, situation_of(message)) else ""


def _pass_on(message: Proposal, words: str) -> None:
    """Posts the remarks in a try at answering, as soon as they can show no side."""
    if is_about_sides(message):
        keep_sealed(message, words)
    else:
        talk(message, _worth_saying(message, words))


def _completes(message: Proposal, text: str, labels: Sequence[Label]) -> bool:
    """Takes the name or the stakes that a held message lacked, and plays that message."""
    asking, draft, doubt = message.moment.asking, _draft(message), _doubt(message)
    if not (asking and draft):
        return False
    who, stakes = None, ""
    if doubt is Doubt.CHARACTER:
        return _names_the_held(message, draft, text)
    if doubt is Doubt.WHOM:
        who = _named(message, text)
    elif doubt is Doubt.STAKES:
        stakes = _stakes(message, text)
    if not (who or stakes):
        return False
    parts = parse(draft.text)
    if any(part.verb and part.verb is not Verb.OOC for part in parts):
        propose(message, UseDraft(draft.pk))
        interpret_parts(message, _mended(parts, asking.typed, who, stakes))
        return True
    held = sense_of(message, draft)
    propose(message, UseDraft(draft.pk))
    move = M.CHALLENGE if stakes or asking.move == M.CHALLENGE else held.move or held.meaning
    who = who or held.who or asking.about
    sense = replace(held, meaning=move, who=who, stakes=stakes or held.stakes, talk="", doubt=None)
    if move in (M.UNSURE, M.TALK, M.WRITE):
        sense = replace(sense, meaning=M.UNSURE, doubt=Doubt.ALLY_OR_SUPPORT)
    else:
        _pass_on(message, held.talk)
    propose_sense(message, sense, draft.text, labels)
    return True


def _names_the_held(message: Proposal, draft: Draft, text: str) -> bool:
    """Casts a held description under the name that a short reply gives."""
    name = read_name(text, message.player.name) if len(text.split()) <= LONGEST_BARE_NAME else ""
    held = sense_of(message, draft)
    if not (name and held.story) or understand(text, situation_of(message)).meaning is M.DECLINE:
        return False
    propose(message, UseDraft(draft.pk))
    talk(message, held.talk)
    write(message, held.story, name)
    return True


def _named(message: Proposal, text: str) -> int | None:
    """Returns the one seat that a short reply names, as in "Bo" or "I meant Bo"."""
    seats = set()
    starts = [word.start() for word in re.finditer(r"\w+", text[:200])]
    for start in starts if len(starts) <= 8 and "?" not in text else ():
        try:
            seats.add(message.names.find(text[start:])[0])
        except Problem:
            continue
    return seats.pop() if len(seats) == 1 else None


def _stakes(message: Proposal, text: str) -> str:
    sense = understand(text, situation_of(message))
    if sense.limit or sense.topics or sense.meaning not in (M.WRITE, M.TALK, M.UNSURE, M.CHALLENGE):
        return ""
    return sense.stakes or sense.story or text


def _mended(parts: list[Part], typed: str, who: int | None, stakes: str) -> list[Part]:
    """Returns a message's parts with a seat in place of an unclear name, or with its stakes."""
    mended = []
    for part in parts:
        if stakes and part.verb is Verb.CHALLENGE:
            part = replace(part, text=stakes)
        elif who and typed and not has(part.verb, Trait.CHATTY):
            part = replace(
                part, argument=re.sub(rf"\b{re.escape(typed)}\b", str(who), part.argument)
            )
        elif who and has(part.verb, Trait.TARGETED | Trait.NAMING) and not typed:
            part = replace(part, argument=join(part.argument, str(who), between=" "))
        mended.append(part)
    return mended
