"""Proposes what a reply in plain words was understood to mean, as its command would."""

from collections.abc import Iterable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door.consent import Consent
from games.door.intents import (
    AskBack,
    Note,
    Play,
    Prefer,
    Publish,
    Question,
    SealStory,
    SealTalk,
    Withhold,
)
from games.door.problem import Code, Problem
from games.door.proposal import Proposal, Writing
from games.door.propose import propose
from games.language import (
    answers,
    asking_back,
    card_offers,
    casting,
    hosting,
    last_word,
    preferences,
    scenes,
    table,
    times,
)
from games.language.bare_text import meant_verb
from games.language.intending import play, talk
from games.language.labels import Label
from games.language.parse import Part, as_message
from games.language.plain.challenges import standing_alone
from games.language.plain.character import without_lead_in
from games.language.plain.naming import find_name
from games.language.plain.remarks import LONGEST_TRY_AT_A_SIDE, has_remark
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.topics import answer_to
from games.language.situations import as_if_asked_for_a_side, has_secret_side
from games.language.was_story import take_up_talk
from games.language.was_talk import take_out_talk
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.rules import commands as c
from games.rules.state import Owed, Stance, Status
from zombiecinema.accounts.models import Player

M = Meaning
SIDES = {M.ALLY: Stance.ALLY, M.SUPPORT: Stance.SUPPORT}
# An answer that says no more than this is not worth holding.
NOTHING_TO_HOLD = (Doubt.CHARACTER, Doubt.STOP_OR_LEAVE, Doubt.PUBLISHING)
# A post after one of these would bring its player back.
PARTINGS = (M.AWAY, M.PAUSE, M.DECLINE, M.LEAVE)
LONGEST_TRIFLE = 6
MOST_TOPICS = 3


def propose_sense(message: Proposal, sense: Sense, text: str, labels: Iterable[Label] = ()) -> None:
    """`text` is the whole reply, which is held if we have to ask back."""
    offered, sense = card_offers.partners(message), _with_one_way_left(message, sense)
    if offered and sense.meaning is M.DECLINE:
        talk(message, sense.talk if not sense.no_mail else "")
        card_offers.ask_what_is_declined(message)
    elif offered and sense.doubt is Doubt.CHARACTER and len(text.split()) <= LONGEST_TRIFLE:
        card_offers.ask_what_is_given(message)
    elif _is_too_late(message, sense):
        talk(message, join(sense.talk, sense.story))
        propose(message, Note(_("That rescue has been settled in the meantime."), urgent=True))
    elif question := _doubt(message, sense, labels):
        ask_back(message, sense, question, text)
        if sense.doubt is Doubt.PUBLISHING and not sense.story:
            _second_move(message, sense)
    else:
        if sense.meaning in (*SIDES, M.PASS):
            sense = replace(sense, story=unless_sealed(message, sense.story))
        said = "" if sense.no_mail or sense.meaning in (M.WAS_STORY, M.WAS_TALK) else sense.talk
        # An undo is about the last message, so this one's talk must not come before it.
        follows = sense.meaning is M.UNDO or (sense.talk_follows and sense.meaning not in PARTINGS)
        talk(message, "" if follows else said)
        _move(message, sense)
        talk(message, said if follows else "")
        _second_move(message, sense)
        if sense.limit:
            propose(message, AskBack(asking_back.limit(sense.limit)))
    if sense.limit:
        propose(message, Withhold("" if sense.limit_may_be_story else as_message(sense.private)))
    elif sense.meaning is M.TALK:
        talk_once_shown(message, sense.private)
    else:
        keep_sealed(message, sense.private)
    if sense.new_name and message.me:
        casting.cast(message, sense.new_name, "")
    if sense.language:
        propose(message, Prefer({"language": sense.language}))
    for topic in sense.topics[:MOST_TOPICS]:
        propose(message, Note(answer_to(topic)))


def unless_sealed(message: Proposal, story: str) -> str:
    """Returns the story that goes with a side, or keeps it for later while sides are sealed."""
    if not (story and has_secret_side(message)):
        return story
    propose(message, SealStory(as_message(story)))
    propose(message, Note(_("Your story is posted once the challenge is answered.")))
    return ""


def unless_narration(message: Proposal, story: str) -> str:
    """Returns the story that goes with a sacrifice, or posts it as the narration that is owed."""
    if not (story and message.moment.asks(Owed.NARRATE) and message.owes(Owed.NARRATE)):
        return story
    write(message, story)
    return ""


def keep_sealed(message: Proposal, words: str) -> None:
    """Holds what was said with a sealed side, unless it says little more than that side."""
    if words and has_remark(words, as_if_asked_for_a_side(message), LONGEST_TRY_AT_A_SIDE):
        talk_once_shown(message, words)


def talk_once_shown(message: Proposal, words: str) -> None:
    """Posts table talk, but not before the sender's side is shown."""
    if not (words and has_secret_side(message)):
        talk(message, words)
        return
    propose(message, SealTalk(as_message(words)))
    note = _("Sides are secret until the challenge is answered, so your remarks are posted then.")
    propose(message, Note(note))


def _with_one_way_left(message: Proposal, sense: Sense) -> Sense:
    """Settles "I am for them" as support, where the player has nobody to help with."""
    if sense.doubt is not Doubt.ALLY_OR_SUPPORT or not sense.who:
        return sense
    ally = c.ChooseSide(message.me, Stance.ALLY, sense.who)
    # Without a character of their own, only a story could bring in a minor one.
    has_helper = message.me in message.state.on_board or sense.story
    could_ally = has_helper and (message.can(ally) or message.can(c.Enter(message.me)))
    if could_ally or not message.can(replace(ally, stance=Stance.SUPPORT)):
        return sense
    return replace(sense, meaning=M.SUPPORT, doubt=None, talk="", private=sense.talk)


def _is_too_late(message: Proposal, sense: Sense) -> bool:
    """Whether it answers a call for rescue that is over, and makes no sacrifice."""
    asked = message.moment.asks(Owed.RESCUE) and not message.owes(Owed.RESCUE)
    idle = sense.meaning is M.PASS or (sense.doubt is Doubt.CHOICE and not sense.story)
    return idle and bool(asked) and not (sense.then or sense.limit)


def _second_move(message: Proposal, sense: Sense) -> None:
    if not (sense.then and message.me):
        return
    second = replace(sense, meaning=sense.then, story="", then=None)
    if sense.then is not M.PASS:
        _move(message, second)
    elif message.moment.asks(Owed.RESCUE, Owed.CREDITS):
        _move(message, replace(second, who=None))


def ask_back(message: Proposal, sense: Sense, question: Question, text: str) -> None:
    Writing(sense.story).check()
    whole = sense.limit_may_be_story or not sense.private
    held = as_message(text if whole else join(sense.talk, sense.story))
    if sense.doubt in NOTHING_TO_HOLD and len(text.split()) <= LONGEST_TRIFLE:
        held = ""
    elif sense.doubt is Doubt.CHARACTER and not sense.story:
        # "I'm in! I'll think of someone tonight" is for the table, whatever they send next.
        talk(message, sense.talk)
        held = ""
    propose(message, AskBack(question, held))


def _doubt(message: Proposal, sense: Sense, labels: Iterable[Label]) -> Question | None:
    """Returns the question to ask first, also where the words are clear but the cost is high."""
    state, me = message.state, message.me
    if sense.meaning is M.UNSURE:
        return asking_back.question_for(message, sense, labels)
    if sense.meaning is M.WRITE and meant_verb(message) is Verb.REWRITE:
        # After a strike a long apology is as likely as a rewrite.
        return asking_back.story_or_talk(message)
    if sense.meaning is M.SACRIFICE and sense.who:
        dooms = state.seat(me).space - sense.steps == state.zombies
        if dooms and message.can(c.Sacrifice(me, sense.who, sense.steps)):
            words = _(
                "That would put your own character with the zombies, to die unless someone saves "
                "them. Do you still do it for {who}?"
            )
            return asking_back.sacrifice(message, words.format(who=message.names[sense.who]), sense)
    if sense.meaning is M.CHALLENGE and not (sense.stakes or sense.story):
        return asking_back.stakes(sense.who)
    return None


def write(message: Proposal, text: str, name: str = "", more: bool = False) -> None:
    """Posts text as the writing that was asked for, or else as story."""
    verb, state = meant_verb(message), message.state
    is_cast = state.seat(message.me).cast
    no_story = state.status in (Status.CASTING, Status.FINISHED) and message.is_same_turn()
    if verb is Verb.CHARACTER and not is_cast:
        casting.cast(message, name, without_lead_in(text, name))
        preferences.offer_language_of(message, text)
    elif verb is Verb.FRAME:
        play(message, c.Frame(message.me), text)
    elif verb is Verb.NARRATE:
        answers.narrate(message, Part(verb, text=text))
    elif verb is Verb.REWRITE:
        last_word.rewrite(message, Part(verb, text=text))
    elif verb is Verb.CHARACTER or no_story:
        talk(message, text)
    else:
        play(message, c.Tell(message.me, more=more), text)


def _move(message: Proposal, sense: Sense) -> None:
    me, story = message.me, sense.story
    match sense.meaning:
        case M.WRITE if (sense.present or sense.title) and meant_verb(message) is Verb.FRAME:
            present = frozenset(sense.present) & message.state.frameable if sense.present else None
            play(message, c.Frame(me, present), story, sense.title)
        case M.WRITE:
            write(message, story, sense.name, more=sense.then in (M.DONE, M.CLOSE))
        case M.NAME:
            casting.cast(message, sense.name, story)
        case M.ACCEPT | M.BACK_DOWN:
            play(message, c.Accept(me) if sense.meaning is M.ACCEPT else c.BackDown(me), story)
        case M.CONSENT | M.REFUSE:
            play(message, c.Consent(me) if sense.meaning is M.CONSENT else c.Refuse(me), story)
        case M.ALLY | M.SUPPORT:
            if sense.meaning is M.ALLY:
                _step_in(message)
            play(message, c.ChooseSide(me, SIDES[sense.meaning], sense.who), story)
        case M.CHALLENGE:
            _challenge(message, sense)
        case M.SACRIFICE if sense.who:
            play(message, c.Sacrifice(me, sense.who, sense.steps), unless_narration(message, story))
        case M.ENTER:
            scenes.enter(message, Part(Verb.ENTER, text=story))
        case M.PASS if story and (declined := _declined_with_story(message, sense)):
            play(message, declined, story)
            if not sense.who and message.owes(Owed.RESCUE):
                _wordless(message, sense)
        case _:
            if story:
                _story_beside(message, story)
            _wordless(message, sense)


def _declined_with_story(message: Proposal, sense: Sense) -> c.DeclineRescue | None:
    """Returns the refusal of a rescue that takes story along, unless that is a narration."""
    asked = [] if meant_verb(message) is Verb.NARRATE else message.moment.asks(Owed.RESCUE)
    doomed = [wait.about for wait in asked if sense.who in (None, wait.about)]
    moves = (c.DeclineRescue(message.me, seat, narrated=True) for seat in doomed)
    return next(filter(message.can, moves), None)


def _wordless(message: Proposal, sense: Sense) -> None:
    """Makes a move that has no words of its own."""
    me = message.me
    match sense.meaning:
        case M.PASS:
            named = str(sense.who) if sense.who and message.moment.asks(Owed.RESCUE) else ""
            answers.pass_on(message, Part(Verb.PASS, named))
        case M.DONE | M.CLOSE:
            scenes.done(message, Part(Verb.DONE))
        case M.DECLINE | M.LEAVE:
            play(message, c.Quit(me))
            if sense.no_mail:
                propose(message, AskBack(asking_back.no_more_mail()))
        case M.CALL_OFF:
            hosting.cancel(message, Part(Verb.CANCEL))
        case M.STOP_MAIL:
            propose(message, Prefer({"mail": Player.Mail.OFF.value}))
        case M.EXTEND:
            _if_possible(message, Play(c.Extend(me)))
        case M.AWAY | M.PAUSE:
            _break(message, sense)
        case M.BACK | M.RESUME:
            if sense.meaning is M.RESUME or message.state.seat(me).away:
                table.resume(message, Part(Verb.RESUME))
        case M.PUBLIC_YES | M.PUBLIC_NO:
            propose(message, Publish(Consent.checked(sense.meaning is M.PUBLIC_YES, sense.name)))
        case M.UNDO:
            last_word.undo(message, Part(Verb.UNDO))
        case M.WAS_STORY:
            _take_up(message)
        case M.WAS_TALK:
            take_out_talk(message, sense.talk)
        case M.RECAP:
            table.status(message, Part(Verb.RECAP))


def _take_up(message: Proposal) -> None:
    try:
        if words := take_up_talk(message):
            write(message, words, find_name(words))
    except Problem as problem:
        # "That was story" is nothing to hold, and to post later.
        problem.wordless = True
        raise


def _story_beside(message: Proposal, story: str) -> None:
    if message.can(c.Tell(message.me)) or meant_verb(message) is Verb.NARRATE:
        write(message, story, more=True)
    else:
        talk(message, story)
        propose(message, Note(_("No scene is open just now, so your words went to the table.")))


def _challenge(message: Proposal, sense: Sense) -> None:
    state, me = message.state, message.me
    zombies = sense.who == state.active and state.active not in state.on_board
    _step_in(message)
    stakes = standing_alone(sense.stakes)
    if sense.story and (stakes or meant_verb(message) is Verb.FRAME):
        write(message, sense.story.rstrip(","), more=True)
    else:
        stakes = stakes or sense.story
    if stakes:
        play(message, c.Challenge(me, None if zombies else sense.who), stakes)
    else:
        propose(message, AskBack(asking_back.stakes(sense.who)))


def _step_in(message: Proposal) -> None:
    """Brings in a character who is about to act, and is not in the scene yet."""
    if message.can(c.Enter(message.me)):
        play(message, c.Enter(message.me))


def _break(message: Proposal, sense: Sense) -> None:
    until = None
    try:
        until = times.read_date(sense.when, message.at, message.player.zone)[0]
    except Problem:
        if sense.when:
            propose(message, Note(_("We couldn't make out the date, so none is set.")))
    away = c.GoAway(message.me, until_date=until is not None)
    _if_possible(
        message, Play(away if sense.meaning is M.AWAY else c.Pause(message.me), until=until)
    )


def _if_possible(message: Proposal, intent: Play) -> None:
    """Grants a request, or says why not. What was said with it reaches the table either way."""
    try:
        propose(message, intent)
    except Problem as problem:
        if problem.code == Code.STALE:
            raise
        propose(message, Note(str(problem)))
