"""The door for every move: a seat's intents all apply, or none does."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.actions import (
    chat,
    drafts,
    final_cut,
    hosting,
    markup,
    posts,
    preferences,
    publishing,
    readers,
    sealed_story,
    sequels,
    strangers,
    waits,
    xcards,
)
from games.actions.record import locked, record
from games.door import intents as i
from games.door.moment import Moment
from games.door.problem import Code, Problem
from games.door.proposal import Chores, Proposal
from games.door.propose import propose, propose_all
from games.door.readers import Share
from games.door.sequels import Rejoin
from games.door.strangers import Block, ReportPost
from games.lexicon.text import join, normalise
from games.models import Draft, Game, Seat
from games.models.posts import LONGEST_POST
from games.rules import commands as c
from games.rules import events as e
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys
from zombiecinema.mailroom.models import IncomingMail

ANSWERS = (e.Accepted, e.BackedDown, e.WonWithoutDice)
TOO_FAST = gettext_noop("That was too much for one minute; please send it again in a moment.")
WORDED = i.Play | i.Edit | i.ProposeSetting

# What someone who has left can still do, besides `_former_players_say`.
STILL_THEIRS = i.Edit | Share | Block | ReportPost


@dataclass(frozen=True)
class Outcome:
    understood: tuple[str, ...] = ()
    # Why nothing applied, as a sentence.
    problem: str = ""
    draft: Draft | None = None
    chores: Chores = field(default_factory=Chores)
    # An X-card was played: whoever stores anything about this message must leave out its sender.
    anonymous: bool = False
    # Why nothing applied: a `Code`, or the rules' `Reason` in lower case.
    code: str = ""
    # The film as the message left it.
    game: Game | None = field(default=None, compare=False)

    @classmethod
    def refused(cls, problem: Problem) -> "Outcome":
        return cls(problem=str(problem), code=problem.code)


def submit(seat: Seat, moment: Moment, intents: Sequence[i.Intent]) -> Outcome:
    """Plays a seat's intents for the moment that its player saw, and says what came of them."""
    html = render_ahead(seat, intents)
    with locked(seat.game_id) as game:
        return submit_locked(game, seat, moment, intents, html)


def render_ahead(seat: Seat, intents: Sequence[i.Intent]) -> dict[str, str]:
    """Renders the intents' Markdown, which is too slow to do under the film's lock."""
    texts = [each.text for each in map(_clean, intents) if isinstance(each, WORDED)]
    texts = [text for text in texts if 0 < len(text) <= LONGEST_POST]
    return markup.render(texts) if texts and not limits.MOVES.still_refuses(seat.player_id) else {}


def submit_locked(
    game: Game,
    seat: Seat,
    moment: Moment,
    intents: Sequence[i.Intent],
    html: Mapping[str, str],
    mail: IncomingMail | None = None,
) -> Outcome:
    """Does what `submit` does, for a caller that holds the lock to store more with the move."""
    intents = [_clean(intent) for intent in intents]
    try:
        if any(isinstance(intent, i.XCard) for intent in intents):
            # An X-card is never refused for haste, and counting it would show whose it was.
            return _play_xcards(game, seat, intents)
        require_patience(seat)
        # A mere post is refused before anything is written, or not at all.
        with nullcontext() if all(map(_is_a_post, intents)) else transaction.atomic():
            seats = game.seated()
            if not is_seated(seats, seat):
                strangers.check_former_player(game, seat, intents)
                if cuts := [intent for intent in intents if isinstance(intent, i.FinalCut)]:
                    said = final_cut.carry_out(game, seat, cuts)
                    return Outcome(tuple(said), chores=Chores(answer=True))
                if intents == [Rejoin()]:
                    return Outcome((sequels.rejoin(game, seat),))
                if not (intents and all(isinstance(each, STILL_THEIRS) for each in intents)):
                    return _former_players_say(game, seat, intents)
                proposal = Proposal(game, seats, seat, Moment(), timezone.now())
                for intent in intents:
                    propose(proposal, intent)
            else:
                proposal = _proposed(game, seats, seat, moment, intents)
                answers = any(isinstance(each, ANSWERS) for each in proposal.events)
                if answers and game.state.conflict and sealed_story.post(game):
                    proposal = _proposed(game, seats, seat, moment, intents)
            draft = _carry_out(game, seats, proposal, html, mail)
    except Problem as problem:
        return Outcome.refused(problem)
    return Outcome(tuple(proposal.understood), draft=draft, chores=proposal.chores)


def _proposed(
    game: Game, seats: list[Seat], seat: Seat, moment: Moment, intents: Sequence[i.Intent]
) -> Proposal:
    proposal = Proposal(game, seats, seats[seats.index(seat)], moment, timezone.now())
    # A message that chooses a language gets its whole receipt in it.
    chosen = [each.preferences.get("language") for each in intents if isinstance(each, i.Prefer)]
    with translation.override(next(filter(None, chosen), translation.get_language())):
        propose_all(proposal, intents)
    return proposal


def require_patience(seat: Seat) -> None:
    """Counts a message toward its player's limit, and raises once that is reached."""
    if not limits.MOVES.allows(seat.player_id):
        raise Problem(_(TOO_FAST), code=Code.TOO_FAST)


def refuse(seat: Seat, problem: Problem) -> Outcome:
    """Refuses a message that never reached the rules. It counts toward the limit all the same."""
    try:
        require_patience(seat)
    except Problem as haste:
        return Outcome.refused(haste)
    return Outcome.refused(problem)


def is_seated(seats: list[Seat], seat: Seat) -> bool:
    return any(each == seat and not each.has_left for each in seats)


def no_seat() -> Problem:
    return Problem(_("You no longer have a seat in this film."), code=Code.NO_SEAT)


def _clean(intent: i.Intent) -> i.Intent:
    """Returns it with text that can be stored, and that holds none of our keys."""
    if isinstance(intent, i.Play | i.Edit):
        title = intent.title and keys.scrub(normalise(intent.title))
        text = keys.scrub(normalise(intent.text)).strip()
        if isinstance(intent, i.Play):
            return replace(intent, text=text, title=title or "")
        return replace(intent, text=text, title=title)
    if isinstance(intent, i.ProposeSetting | i.ReviseSubject):
        return replace(intent, text=keys.scrub(normalise(intent.text)).strip())
    if isinstance(intent, i.ListSubjects):
        return replace(intent, subjects=tuple(map(keys.scrub, intent.subjects)))
    return intent


def _is_a_post(intent: i.Intent) -> bool:
    return isinstance(intent, i.Play) and isinstance(intent.move, c.Tell | c.Talk)


def _withheld(intents: Sequence[i.Intent]) -> Iterator[str]:
    return (intent.text for intent in intents if isinstance(intent, i.Withhold))


def _play_xcards(game: Game, seat: Seat, intents: Sequence[i.Intent]) -> Outcome:
    if not all(isinstance(intent, i.XCard | i.Withhold) for intent in intents):
        raise Problem(_("An X-card goes alone, or its sender would show."))
    seats = game.seated()
    if not is_seated(seats, seat):
        raise no_seat()
    with transaction.atomic():
        xcards.play(game, seats, {each.post for each in intents if isinstance(each, i.XCard)})
    draft = drafts.keep(seat, join(*_withheld(intents)), Draft.Code.WITHHELD)
    return Outcome(draft=draft, anonymous=True)


def _former_players_say(game: Game, seat: Seat, intents: Sequence[i.Intent]) -> Outcome:
    """Takes their word on publishing, since their words are still in the film, or on mail."""
    if list(intents) == [i.Prefer({"mail": Player.Mail.OFF})]:
        Player.objects.filter(pk=seat.player_id or 0).update(mail=Player.Mail.OFF)
        return Outcome((_("We will send you no more game mail."),), chores=Chores(answer=True))
    said = [intent.consent for intent in intents if isinstance(intent, i.Publish)]
    if not said or not all(isinstance(intent, i.Publish | i.Withhold) for intent in intents):
        raise no_seat()
    publishing.say(game, seat, said[-1])
    draft = drafts.keep(seat, join(*_withheld(intents)), Draft.Code.WITHHELD)
    return Outcome((said[-1].sentence,), draft=draft, chores=Chores(answer=True))


def _carry_out(
    game: Game,
    seats: list[Seat],
    proposal: Proposal,
    html: Mapping[str, str],
    mail: IncomingMail | None,
) -> Draft | None:
    """Stores a proposal. Returns the draft that it leaves, if any."""
    chores, seat = proposal.chores, proposal.seat
    # Settings first: they decide how the mail for these very moves is sent.
    if chores.player:
        chosen = {"chose_language": True} if "language" in chores.player else {}
        Player.objects.filter(pk=proposal.player.pk).update(**chores.player, **chosen)
        waits.respect_new_hours(game, seat.waits.all())
        # Their other films have locks of their own.
        player, changed = proposal.player, list(chores.player)
        transaction.on_commit(lambda: preferences.follow(player, changed), robust=True)
    if chores.pace:
        game.pace = chores.pace
    if chores.used_drafts:
        seat.drafts.filter(pk__in=chores.used_drafts).delete()
    # The film can change between the rendering and the lock, and the posts with it.
    writings = [*proposal.writings.values(), *proposal.written_ahead]
    texts = [each.text for each in writings] + [each.text for each in chores.edits]
    html = {**html, **markup.render(text for text in texts if text not in html)}
    if chores.seat:
        Seat.objects.filter(pk=seat.pk).update(**chores.seat)
    hosting.before_the_events(game, chores)
    if proposal.events:
        as_read = game.state.turn and not (chores.player or chores.seat)
        read, early = seats if as_read else None, proposal.written_ahead
        record(game, proposal.events, seat, proposal.writings, html, mail, read, early)
    if "away_until" in chores.seat:
        # Going away has just cleared the date of any earlier absence.
        Seat.objects.filter(pk=seat.pk).update(away_until=chores.seat["away_until"])
    for edit in chores.edits:
        post = game.posts.get(number=edit.post)
        chores.notes += posts.reword(post, edit.text, edit.title or "", html[edit.text])
    if chores.cuts:
        proposal.understood += final_cut.carry_out(game, seat, chores.cuts)
    hosting.after_the_events(game, proposal)
    if chores.resume_at and game.paused_at:
        Game.objects.filter(pk=game.pk).update(resume_at=chores.resume_at)
    hosting.store_subjects(game, seat, chores)
    if chores.seat or chores.subjects or chores.revised_subjects or chores.edits:
        game.edited()
    if chores.consent:
        publishing.say(game, seat, chores.consent)
    readers.carry_out(game, seat, chores.readers)
    proposal.understood += chat.carry_out(game, seat, chores.chat)
    if chores.sequel:
        proposal.understood += sequels.set_up(game, seat, chores.sequel.title)
    if chores.revoke_keys:
        seat.letters.update(revoked=True)
    return drafts.left_by(proposal)
