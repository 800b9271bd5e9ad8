"""Turns typed text into intents, trying each on a proposal since it may depend on the last."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.door import options
from games.door.intents import Intent, Play, UseDraft
from games.door.moment import Moment
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language import (
    ahead,
    answers,
    casting,
    chat,
    composer,
    conflicts,
    final_cut,
    held,
    hosting,
    last_word,
    preferences,
    readers,
    scenes,
    secrets,
    senses,
    sequels,
    since,
    strangers,
    table,
)
from games.language.arranging import arranged_parts, checked
from games.language.bare_text import with_verb
from games.language.intending import say, talk
from games.language.parse import Part, parse
from games.language.plain.naming import find_name
from games.language.plain.sense import Doubt, Meaning, Sense
from games.language.plain.understand import understand
from games.language.situations import moment_then, situation_then
from games.lexicon.text import join
from games.lexicon.verbs import Trait, Verb, has
from games.models import Draft
from games.rules import commands as c
from games.rules import storage
from games.rules.state import Owed

MEANINGS: dict[Verb | None, Callable[[Proposal, Part], None]] = {
    Verb.CHARACTER: casting.character,
    Verb.DRAW: casting.draw,
    Verb.DISCARD: casting.discard,
    Verb.TRADE: casting.trade,
    Verb.BEGIN: casting.begin,
    Verb.KEEP: casting.keep,
    Verb.UNAVOID: casting.unavoid,
    Verb.INVITE: hosting.invite,
    Verb.TITLE: hosting.title,
    Verb.SETTING: hosting.setting,
    Verb.OPENING: hosting.opening,
    Verb.ADOPT: hosting.adopt,
    Verb.STARTER: hosting.starter,
    Verb.REMOVE: hosting.remove,
    Verb.HOST: hosting.host,
    Verb.LINK: hosting.link,
    Verb.NEWLINK: hosting.link,
    Verb.CANCEL: hosting.cancel,
    Verb.LIST: strangers.list_film,
    Verb.UNLIST: strangers.unlist,
    Verb.ADMIT: strangers.answer_request,
    Verb.TURNAWAY: strangers.answer_request,
    Verb.BLOCK: strangers.block,
    Verb.UNBLOCK: strangers.unblock,
    Verb.REPORT: strangers.report,
    Verb.TABLES: strangers.tables,
    Verb.AVOID: casting.avoid,
    Verb.OFFSCREEN: casting.avoid,
    Verb.FRAME: scenes.frame,
    Verb.STORY: scenes.story,
    Verb.ENTER: scenes.enter,
    Verb.DONE: scenes.done,
    Verb.CLOSE: scenes.done,
    Verb.CHALLENGE: conflicts.challenge,
    Verb.ALLY: conflicts.take_side,
    Verb.SUPPORT: conflicts.take_side,
    Verb.SACRIFICE: conflicts.sacrifice,
    Verb.ACCEPT: answers.accept,
    Verb.CONSENT: answers.accept,
    Verb.REFUSE: answers.refuse,
    Verb.BACKDOWN: answers.refuse,
    Verb.PASS: answers.pass_on,
    Verb.NARRATE: answers.narrate,
    Verb.YES: answers.yes,
    Verb.NO: answers.no,
    Verb.OOC: last_word.ooc,
    Verb.OBJECT: last_word.object_to,
    Verb.VETO: last_word.veto,
    Verb.REWRITE: last_word.rewrite,
    Verb.UNDO: last_word.undo,
    Verb.EDIT: last_word.edit,
    **dict.fromkeys(final_cut.VERBS, final_cut.command),
    Verb.RECAP: table.status,
    Verb.STATUS: table.status,
    Verb.HELP: table.status,
    Verb.EXTEND: table.extend,
    Verb.PAUSE: table.pause,
    Verb.RESUME: table.resume,
    Verb.AWAY: table.away,
    Verb.QUIT: table.quit_film,
    Verb.PACE: table.pace,
    Verb.ORDER: table.order,
    Verb.NEXT: ahead.next_framing,
    Verb.IFWIN: ahead.narration,
    Verb.AHEAD: ahead.answer,
    Verb.NAME: preferences.name,
    Verb.LANGUAGE: preferences.language,
    Verb.TIMEZONE: preferences.time_zone,
    Verb.QUIET: preferences.quiet,
    Verb.DAYSOFF: preferences.days_off,
    Verb.MAIL: preferences.mail,
    Verb.RECEIPTS: preferences.receipts,
    Verb.REVOKE: preferences.revoke,
    Verb.PUBLIC: preferences.public,
    Verb.SHARE: readers.share,
    Verb.COMMENTS: readers.comments,
    Verb.CHAT: chat.chat,
    Verb.SEQUEL: sequels.sequel,
    Verb.SURVIVOR: sequels.survivor,
}
OF_A_CONFLICT = (Meaning.ACCEPT, Meaning.BACK_DOWN, Meaning.ALLY, Meaning.SUPPORT)


def interpret(message: Proposal, text: str, guard_chatter: bool = False) -> None:
    """Proposes all that a message says. With `guard_chatter`, doubtful bare text is refused."""
    interpret_parts(message, checked(parse(text)), guard_chatter)


def interpret_parts(message: Proposal, parts: list[Part], guard_chatter: bool = False) -> None:
    parts = strangers.kept_private(message, parts)
    propose_parts(message, arranged_parts(message, with_verb(message, parts, guard_chatter)))


def interpret_button(message: Proposal, pressed: Intent) -> None:
    """Proposes a button's intent, and any commands that were typed among its words."""
    if isinstance(pressed, Play) and not composer.is_only_prose(pressed.text):
        propose_parts(message, composer.press(message, pressed))
    elif isinstance(pressed, UseDraft):
        (_talk_held if pressed.as_talk else send_draft)(message, held_draft(message, pressed.draft))
    else:
        propose(message, pressed)


def propose_parts(message: Proposal, parts: list[Part]) -> None:
    """Proposes parts that all have their verb."""
    for part in hosting.with_replacement(parts):
        if not message.me:
            raise Problem(_("Nothing can follow /quit in a message."))
        if part.verb is Verb.POST:
            _post_held(message, part)
        elif part == Part(Verb.OOC):
            _talk_held(message, held_draft(message))
        else:
            MEANINGS[part.verb](message, part)


def has_game_move(text: str) -> bool:
    return any(part.verb is None or has(part.verb, Trait.MOVE) for part in parse(text))


def held_draft(message: Proposal, pk: int | None = None) -> Draft:
    """Returns the held message that the answered mail was about, or else the latest."""
    drafts = message.seat.drafts.exclude(pk__in=message.chores.used_drafts).order_by("pk")
    # A receipt is about one message. Answering it twice must not post an older one.
    pk = pk or message.moment.draft
    meant = drafts.filter(pk=pk) if pk else drafts
    if (draft := meant.last()) is None:
        raise Problem(_("No message of yours is being held."), code=Code.NOTHING_HELD)
    return draft


def send_draft(message: Proposal, draft: Draft) -> None:
    """Proposes a draft again: by its option if it has one, and else as it was typed."""
    sense = sense_of(message, draft, all_story=secrets.is_all_story(message))
    then, shown = moment_then(message, draft), message.moment
    propose(message, UseDraft(draft.pk, storage.load(Moment, draft.moment or {})))
    if secrets.has_limit(draft, sense) and composer.is_only_prose(draft.text):
        secrets.write_without_limit(message, sense)
    elif draft.option:
        fields = options.fields_of(draft)
        interpret_button(
            message, options.intent_of(draft.option, fields, message.state, message.me)
        )
    elif draft.moment and composer.is_only_prose(draft.text):
        with since.left_unasked(message, then, shown) as newer:
            _send_plain_words(message, sense, draft.text, newer)
    else:
        if draft.moment:
            since.refuse_bare_answer(message, then, draft.text)
        interpret(message, draft.text)


def sense_of(message: Proposal, draft: Draft, all_story: bool = False) -> Sense:
    """Returns what a draft's plain words meant at the moment that they answered."""
    text = join(*(part.text for part in parse(draft.text) if part.verb is None))
    sense = understand(text, replace(situation_then(message, draft), all_story=all_story))
    asides = (part.prose for part in parse(draft.text) if part.verb is Verb.OOC)
    return replace(sense, talk=join(sense.talk, *asides))


def _send_plain_words(message: Proposal, sense: Sense, text: str, newer: set[Owed]) -> None:
    """Plays held plain words that their author insists on: a move as that move, else as writing."""
    unread = sense.doubt in (Doubt.STORY_OR_TALK, Doubt.CHOICE, Doubt.CHARACTER, Doubt.CONFIRM)
    # A move that lacks its player, or whose conflict is over, leaves its story to be posted.
    over = sense.meaning in OF_A_CONFLICT and not any(map(message.owes, (Owed.ANSWER, Owed.SIDE)))
    over = over or since.would_answer(sense, newer)
    moot = over or sense.doubt is Doubt.WHOM
    if over and not (sense.story and message.can(c.Tell(message.me))):
        talk(message, text)
    elif sense.meaning in (Meaning.WRITE, Meaning.TALK) or unread or (moot and sense.story):
        secrets.say(message, sense.talk if sense.story else "")
        secrets.write(message, sense.story or text, sense.name or find_name(text))
    else:
        senses.propose_sense(message, sense, text)


def _post_held(message: Proposal, part: Part) -> None:
    send_draft(message, held_draft(message))
    talk(message, part.prose)


def _talk_held(message: Proposal, draft: Draft) -> None:
    secrets.refuse_limit(draft, sense_of(message, draft))
    if not (words := held.as_table_talk(draft.text)):
        raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)
    secrets.say(message, words)
    if not held.has_private_part(draft.text):
        propose(message, UseDraft(draft.pk))
    else:
        say(message, _("The rest of that message stays held."), urgent=True)
