"""Takes a player's message: reads what they typed, submits it, and holds it if it is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import drafts, publishing, submit
from games.actions.record import locked
from games.actions.submit import Outcome
from games.audience.cutting import in_force, restore_labels
from games.audience.printed import printed_labels, standing_labels
from games.door import intents as i
from games.door.consent import Consent
from games.door.moment import Moment
from games.door.names import Names
from games.door.options import Fields, fields_of
from games.door.problem import Problem
from games.door.proposal import Proposal
from games.language import interpret, restoring
from games.language.chat import take_webhook
from games.language.composer import is_only_prose
from games.language.former import interpret_former
from games.language.labels import Label
from games.language.length import LONGEST_MESSAGE, clipped
from games.language.publishing import says_no
from games.language.replies import interpret_reply
from games.language.sequel_replies import about_rejoining, about_sequel
from games.language.strangers import from_a_former_player
from games.language.xcard import split_xcards
from games.lexicon.text import normalise
from games.models import Game, Seat
from zombiecinema.mailroom import keys
from zombiecinema.mailroom.models import IncomingMail


@dataclass(frozen=True)
class Button:
    """A pressed button: its intent, and the option and fields that would make it again."""

    intent: i.Intent
    option: str = ""
    fields: Fields = field(default_factory=Fields)


@dataclass(frozen=True)
class Message:
    seat: Seat
    # What the player typed, and nothing that we made up.
    text: str
    moment: Moment
    # The mail that it came in. Only mail is read for plain words; a web form has buttons.
    mail: IncomingMail | None = None
    at: datetime = field(default_factory=timezone.now)
    button: Button | None = None
    # A chat webhook, which `taking` takes out of the text since it is a secret.
    webhook: str = field(default="", repr=False)


@contextmanager
def taking(message: Message, claim: Callable[[], bool]) -> Iterator[Outcome | None]:
    """Applies or holds a message. The block runs in the same transaction, under the film's lock.

    `claim` marks the message as taken; if it was already, nothing happens and this yields None.
    """
    text, webhook = take_webhook(normalise(message.text[: 2 * LONGEST_MESSAGE]))
    text, too_long = clipped(keys.scrub(text))
    message = replace(message, text=text, webhook=webhook)
    seat, seen, keeps_private = message.seat, None, says_no(text)
    xcards, words = split_xcards(text)
    read = _needing_no_film(message, xcards, words, too_long)
    if read is None:
        seen = Game.objects.get(pk=seat.game_id)
        read = _read(seen, message)
    html = {} if isinstance(read, Problem) else submit.render_ahead(seat, read)
    with locked(seat.game_id) as game:
        if not claim():
            yield None
            return
        if webhook and message.mail:
            IncomingMail.objects.filter(pk=message.mail.pk).update(raw=b"")
        if seen and (seen.last_event, seen.edits) != (game.last_event, game.edits):
            read = _read(game, message)
        if keeps_private:
            publishing.say(game, seat, Consent(agrees=False))
        outcome = _take(game, message, words, read, html)
        if keeps_private and not outcome.understood:
            outcome = replace(outcome, understood=(Consent(agrees=False).sentence,))
        yield replace(outcome, game=game)


def _needing_no_film(
    message: Message, posts: list[int] | None, rest: str, too_long: Problem | None
) -> list[i.Intent] | Problem | None:
    """Returns the intents of an X-card, or of a button whose words hold no command."""
    if posts == []:
        return Problem(_("Which post? Reply “X-card” and its number."))
    if posts:
        # Posting the rest in the same instant would show the table who it was.
        return [*map(i.XCard, posts), i.Withhold(rest)]
    if too_long:
        return too_long
    if message.button and not isinstance(message.button.intent, i.UseDraft):
        return [message.button.intent] if is_only_prose(message.text) else None
    return None


def _read(game: Game, message: Message) -> list[i.Intent] | Problem:
    """Returns what the text means as the film stands, or why it can't be played."""
    seats = game.seated_unlocked()
    try:
        if not submit.is_seated(seats, message.seat):
            names, labels = Names.of(seats), standing_labels()
            labels += restore_labels(game, message.seat).values()
            return (
                _about_cuts(game, message, names, labels)
                or about_rejoining(game, message.text)
                or interpret_former(message.text, message.moment, names, labels)
                or from_a_former_player(game, message.text, names)
                or submit.no_seat()
            )
        seat = seats[seats.index(message.seat)]
        scratch = Proposal(game, seats, seat, message.moment, message.at)
        scratch.webhook = message.webhook
        if message.button:
            interpret.interpret_button(scratch, message.button.intent)
        elif message.mail:
            labels = printed_labels(game, seats, seat, message.text)
            about_cuts = _about_cuts(game, message, scratch.names, labels)
            return (
                about_cuts
                or about_sequel(scratch, message.text, labels)
                or interpret_reply(scratch, message.text, labels)
            )
        else:
            interpret.interpret(scratch, message.text)
    except Problem as problem:
        return problem
    return scratch.intents


def _about_cuts(game: Game, message: Message, names: Names, labels: list[Label]) -> list[i.Intent]:
    if not (game.finished_at and message.mail):
        return []
    cuts = in_force(game).filter(post__seat__player=message.seat.player_id)
    posts = set(cuts.values_list("post__number", flat=True))
    return restoring.about_cuts(message.text, message.moment, posts, names, labels)


def _take(
    game: Game, message: Message, text: str, read: list[i.Intent] | Problem, html: dict[str, str]
) -> Outcome:
    seat = message.seat
    if isinstance(read, Problem):
        outcome = submit.refuse(seat, read)
        if read.wordless:
            return replace(outcome, draft=seat.drafts.filter(pk=message.moment.draft or 0).first())
    else:
        outcome = submit.submit_locked(game, seat, message.moment, read, html, message.mail)
    if outcome.problem:
        option, fields = _option_of(message)
        draft = drafts.keep(
            seat, text, outcome.code, outcome.problem, message.moment, option, fields
        )
        return replace(outcome, draft=draft)
    chores = outcome.chores
    unsent = chores.held or chores.sealed_story or chores.sealed_talk
    if not (outcome.anonymous or unsent or (chores.withheld and chores.still_held)):
        drafts.forget_those_sent(seat, text, but=outcome.draft)
    return outcome


def _option_of(message: Message) -> tuple[str, Fields | None]:
    """Returns the option and fields that would send a refused message's words again."""
    if message.button is None:
        return "", None
    if isinstance(intent := message.button.intent, i.UseDraft):
        draft = message.seat.drafts.filter(pk=intent.draft).first()
        return (draft.option, fields_of(draft)) if draft else ("", None)
    return message.button.option, message.button.fields
