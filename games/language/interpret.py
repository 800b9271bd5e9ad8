"""Turns a whole message into a proposal: every part applies, in order, or none does."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from games.language import answers, casting, conflicts, held, last_word, preferences, scenes, table
from games.language.bare_text import GAME_MOVES, QUALIFIERS, SCENE_MOVES, with_verb
from games.language.moment import Moment
from games.language.parse import Part, parse
from games.language.problem import Problem
from games.language.proposal import Proposal
from games.language.scenes import Qualified
from games.language.words import Verb, nearest_spelling
from games.models import Draft
from games.rules import commands as c
from games.rules import storage
from games.rules.state import Owed

MOST_PARTS = 40

MEANINGS: dict[Verb | None, Callable[[Proposal, Part], None]] = {
    Verb.CHARACTER: casting.character,
    Verb.DRAW: casting.draw,
    Verb.DISCARD: casting.discard,
    Verb.TRADE: casting.trade,
    Verb.BEGIN: casting.begin,
    Verb.INVITE: casting.invite,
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
    Verb.STATUS: table.status,
    Verb.HELP: table.status,
    Verb.EXTEND: table.extend,
    Verb.PAUSE: table.pause,
    Verb.RESUME: table.resume,
    Verb.AWAY: table.away,
    Verb.QUIT: table.quit_film,
    Verb.PACE: table.pace,
    Verb.ORDER: table.order,
    Verb.NAME: preferences.name,
    Verb.LANGUAGE: preferences.language,
    Verb.TIMEZONE: preferences.time_zone,
    Verb.QUIET: preferences.quiet,
    Verb.DAYSOFF: preferences.days_off,
    Verb.MAIL: preferences.mail,
    Verb.RECEIPTS: preferences.receipts,
    Verb.REVOKE: preferences.revoke,
    Verb.PUBLIC: preferences.public,
}


def interpret(message: Proposal, text: str, guard_chatter: bool = False) -> None:
    parts = parse(text)
    if not parts:
        raise Problem(_("There were no new words in your message."))
    if len(parts) > MOST_PARTS:
        raise Problem(_("A message can hold {most} commands.").format(most=MOST_PARTS))
    for part in parts:
        if part.unknown:
            raise Problem(_unknown(part.unknown))
    for part in _arranged(message, with_verb(message, parts, guard_chatter)):
        if not message.me:
            raise Problem(_("Nothing can follow /quit in a message."))
        if part.verb is Verb.POST:
            _post_held(message, part)
        elif part == Part(Verb.OOC):
            _talk_held(message)
        else:
            MEANINGS[part.verb](message, part)
    _end_free_play(message)


def has_game_move(text: str) -> bool:
    return any(part.verb is None or part.verb in GAME_MOVES for part in parse(text))


def _unknown(word: str) -> str:
    if nearest := nearest_spelling(word[:40]):
        return _("/{word} is not a command; did you mean /{nearest}?").format(
            word=word[:40], nearest=nearest
        )
    return _("/{word} is not a command; write \\/ to start a line with a plain slash.").format(
        word=word[:40]
    )


def _arranged(message: Proposal, parts: list[Part]) -> list[Part]:
    """Each qualifier joins its framing or story post, and a farewell goes last."""
    arranged: list[Part] = []
    early: list[Part] = []
    for index, part in enumerate(parts):
        if part.verb in (Verb.FRAME, Verb.STORY):
            post = Qualified(part.verb, part.argument, part.text)
            while early:
                post = scenes.with_qualifier(post, early.pop(0))
            arranged.append(post)
        elif part.verb not in QUALIFIERS:
            arranged.append(part)
        elif (found := _latest_post(arranged)) is not None:
            place, post = found
            arranged[place] = scenes.with_qualifier(post, part)
        elif any(later.verb in (Verb.FRAME, Verb.STORY) for later in parts[index:]):
            early.append(part)
        else:
            frames = part.verb in (Verb.WITH, Verb.PERIL) or message.moment.asks(Owed.FRAME)
            arranged.append(
                scenes.with_qualifier(Qualified(Verb.FRAME if frames else Verb.STORY), part)
            )
    arranged.sort(key=lambda part: part.verb in (Verb.AWAY, Verb.QUIT))
    return [_marked(part, arranged[index + 1 :]) for index, part in enumerate(arranged)]


def _latest_post(arranged: list[Part]) -> tuple[int, Qualified] | None:
    for place, part in reversed(list(enumerate(arranged))):
        if isinstance(part, Qualified):
            return place, part
    return None


def _marked(part: Part, later: list[Part]) -> Part:
    """A post must not close the scene under the rest of its own message."""
    if part.verb not in (Verb.STORY, Verb.ENTER) or not {p.verb for p in later} & SCENE_MOVES:
        return part
    post = part if isinstance(part, Qualified) else Qualified(part.verb, part.argument, part.text)
    return replace(post, more=True)


def _end_free_play(message: Proposal) -> None:
    if message.me and scenes.has_told_story(message) and message.can(c.Done(message.me)):
        message.play(c.Done(message.me))


def _held(message: Proposal) -> Draft:
    drafts = message.seat.drafts.exclude(pk__in=message.chores.used_drafts).order_by("pk")
    # A receipt is about one message. Answering it twice must not post an older one.
    meant = drafts.filter(pk=message.moment.draft) if message.moment.draft else drafts
    if (draft := meant.last()) is None:
        raise Problem(_("No message of yours is being held."))
    # They can't see which one it was, or what it became.
    message.chores.answer = True
    return draft


def _post_held(message: Proposal, part: Part) -> None:
    draft = _held(message)
    message.chores.used_drafts.append(draft.pk)
    # A late narration belongs in its own gap; everything else is tried against the present.
    message.moment = storage.load(Moment, draft.moment or {})
    if not answers.own_gap(message):
        message.catch_up()
    interpret(message, draft.text)
    message.talk(part.prose)


def _talk_held(message: Proposal) -> None:
    draft = _held(message)
    if not (words := held.as_table_talk(draft.text)):
        raise Problem(_("There is no text to post."))
    message.talk(words)
    if not held.has_private_part(draft.text):
        message.chores.used_drafts.append(draft.pk)
