"""Takes a player's message, from mail or the web: all of it, or none of it and holds it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.actions import lobby, markup, notices, publishing, waits
from games.actions.record import apply, locked, record
from games.language.held import is_worth_holding, prose_of
from games.language.interpret import has_game_move, interpret
from games.language.moment import Moment
from games.language.names import Names
from games.language.parse import join, normalise
from games.language.problem import Problem
from games.language.proposal import Chores, Proposal
from games.language.publishing import Consent, consent_in, says_no
from games.language.refusals import explain
from games.language.xcard import split_xcards
from games.models import Draft, Game, Post, Removal, Seat, Subject
from games.rules import commands as c
from games.rules import storage
from games.rules.state import Kind
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys
from zombiecinema.mailroom.models import IncomingMail

WITHHELD = gettext_noop("Your other words are held, unposted.")
TOO_FAST = gettext_noop("That was too much for one minute; please send it again in a moment.")


@dataclass(frozen=True)
class Message:
    seat: Seat
    text: str
    moment: Moment
    # The mail that it came in. Short mail may be chatter; a web form has buttons.
    mail: IncomingMail | None = None
    at: datetime = field(default_factory=timezone.now)


@dataclass(frozen=True)
class Outcome:
    understood: tuple[str, ...] = ()
    problem: str = ""
    draft: Draft | None = None
    chores: Chores = field(default_factory=Chores)
    # An X-card was played: whoever stores anything about this message must leave out its sender.
    anonymous: bool = False


@contextmanager
def taking(message: Message, claim: Callable[[], bool]) -> Iterator[Outcome | None]:
    """Apply or hold a message. The block runs in the same transaction, under the film's lock.

    `claim` marks the message as taken; if it was already, nothing happens and this yields None.
    """
    text = keys.scrub(normalise(message.text))
    html = _rendered_ahead(message, text)
    with locked(message.seat.game_id) as game:
        if not claim():
            yield None
        elif says_no(text):
            publishing.say(game, message.seat, no := Consent(agrees=False))
            outcome = _take(game, message, text, html)
            yield replace(outcome, understood=outcome.understood or (no.sentence,))
        else:
            yield _take(game, message, text, html)


def _rendered_ahead(message: Message, text: str) -> dict[str, str]:
    """A dry run finds the posts, so that slow Markdown never holds the lock."""
    with suppress(Problem):
        if split_xcards(text)[0] is None and not limits.MOVES.reached(message.seat.player_id):
            game = Game.objects.get(pk=message.seat.game_id)
            proposal = _propose(game, message, text)
            return markup.render(writing.text for writing in proposal.writings.values())
    return {}


def _take(game: Game, message: Message, text: str, html: Mapping[str, str]) -> Outcome:
    xcards, text = split_xcards(text)
    try:
        # An X-card is never refused for haste, and counting it would show whose it was.
        if xcards is None and not limits.MOVES.allows(message.seat.player_id):
            raise Problem(_(TOO_FAST))
        with transaction.atomic():
            if xcards is not None:
                return _play_xcards(game, message, xcards, text)
            if outcome := _former_players_say(game, message, text):
                return outcome
            proposal = _propose(game, message, text)
            _carry_out(game, proposal, html, message.mail)
    except Problem as problem:
        draft = hold(message.seat, text, str(problem), message.moment)
        return Outcome(problem=str(problem), draft=draft)
    _forget_drafts_now_posted(message.seat, text)
    draft = hold(message.seat, join(*proposal.chores.withheld), WITHHELD)
    return Outcome(tuple(proposal.understood), draft=draft, chores=proposal.chores)


def hold(seat: Seat, text: str, reason: str, moment: Moment | None = None) -> Draft | None:
    if not is_worth_holding(text):
        return None
    seat.drafts.filter(text=text).delete()
    return Draft.objects.create(seat=seat, text=text, reason=reason, moment=storage.dump(moment))


def _propose(game: Game, message: Message, text: str) -> Proposal:
    seats = game.seated_unlocked()
    proposal = Proposal(game, seats, _own_seat(game, seats, message), message.moment, message.at)
    interpret(proposal, text, guard_chatter=message.mail is not None)
    return proposal


def _own_seat(game: Game, seats: list[Seat], message: Message) -> Seat:
    seat = next((seat for seat in seats if seat == message.seat), None)
    if seat is None or seat.has_left:
        raise Problem(_("You no longer have a seat in this film."))
    return seat


def _former_players_say(game: Game, message: Message, text: str) -> Outcome | None:
    """Their words are still in the film, so whether it is public is still up to them too."""
    seat = game.seats.get(pk=message.seat.pk)
    if not seat.has_left or not (found := consent_in(text, message.moment)):
        return None
    consent, rest = found
    publishing.say(game, seat, consent)
    draft = hold(seat, rest, WITHHELD)
    return Outcome((consent.sentence,), draft=draft, chores=Chores(answer=True))


def _carry_out(
    game: Game, proposal: Proposal, html: Mapping[str, str], mail: IncomingMail | None
) -> None:
    chores, seat = proposal.chores, proposal.seat
    # Settings first: they decide how the mail for these very moves is sent.
    if chores.player:
        Player.objects.filter(pk=proposal.player.pk).update(**chores.player)
        waits.respect_new_hours(game, seat.waits.all())
    if chores.pace:
        game.pace = chores.pace
    if proposal.events:
        # The film can change between the dry run and the lock, and the posts with it.
        late = (w.text for w in proposal.writings.values() if w.text not in html)
        record(
            game, proposal.events, seat, proposal.writings, {**html, **markup.render(late)}, mail
        )
    for address, number in chores.invitations:
        lobby.invite(game, Seat.objects.get(pk=seat.pk), address, number)
    if chores.seat:
        Seat.objects.filter(pk=seat.pk).update(**chores.seat)
    if chores.resume_at and game.paused_at:
        Game.objects.filter(pk=game.pk).update(resume_at=chores.resume_at)
    for text, off_screen in chores.subjects:
        Subject.objects.get_or_create(game=game, text=text, off_screen=off_screen)
    if chores.seat or chores.subjects:
        game.edited()
    if chores.consent:
        publishing.say(game, seat, chores.consent)
    if chores.revoke_keys:
        seat.letters.update(revoked=True)
    seat.drafts.filter(pk__in=chores.used_drafts).delete()


def _forget_drafts_now_posted(seat: Seat, text: str) -> None:
    """A held message has served once its words were sent again; a bare command, at any move."""
    for draft in seat.drafts.all():
        prose = prose_of(draft.text)
        if all(words in text for words in prose) if prose else has_game_move(text):
            draft.delete()


def _play_xcards(game: Game, message: Message, numbers: list[int], rest: str) -> Outcome:
    seats = game.seated()
    _own_seat(game, seats, message)
    if not numbers:
        raise Problem(_("That command needs a number after it, as in /object 12 or /veto 12 4."))
    for number in set(numbers):
        post = game.posts.select_related("seat").filter(number=number).first()
        if post is None:
            raise Problem(_("There is no post {number}.").format(number=number))
        if post.status == Post.Status.HIDDEN:
            # If a moderator hid it, they can no longer bring it back.
            Removal.objects.filter(post=post).delete()
            continue
        # Nobody is asked to rewrite what a predecessor wrote, or what is out of the story already.
        orphan = post.seat.left or post.status == Post.Status.WITHDRAWN
        told = c.Told(number, None if orphan else post.seat.number, Kind(post.kind))
        if refusal := apply(game, c.XCard(told)):
            raise Problem(explain(refusal, Names.of(seats)))
    notices.recall_unsent_mail(game)
    # Posting the rest in the same instant would show the table who it was.
    return Outcome(draft=hold(message.seat, rest, WITHHELD), anonymous=True)
