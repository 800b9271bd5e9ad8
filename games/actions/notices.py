"""Decides who is written to, and when. games.letters decides what is written."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.audience import cutting
from games.audience.attention import addressed
from games.door.moment import Asking
from games.door.names import Names
from games.door.proposal import Writing
from games.models import Game, Letter, Notice, Seat
from games.models.mail import NOTICES
from games.rules import events as e
from games.rules import storage
from games.rules.state import FEWEST_PLAYERS, By, Kind, Owed, State
from games.rules.waits import waits
from zombiecinema.accounts.models import Player
from zombiecinema.background.nudges import nudge
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.selects import marks

# Worth a mail even to someone who is away, or wants to hear only of their own moves.
MILESTONES = (e.Paused, e.FilmFinished, e.Cancelled)
URGENT = (*MILESTONES, e.FilmBegan, e.Resumed, e.PremiseChanged)
# Private, or mere bookkeeping: no reason to write to anyone.
NO_NEWS = (
    *(e.FilmCreated, e.SeatAdded, e.CardDrawn, e.CardDiscarded),
    *(*e.PRIVATE, e.CameBack, e.Missed),
)
# Worth a line in the next mail, but no mail of their own.
SMALL_NEWS = (
    *(e.TurnBegan, e.Played, e.CloseAsked, e.SceneClosed, e.Consented, e.SideChosen),
    *(e.RescueDeclined, e.Credited, e.Extended, e.Removed, e.StarterChosen),
)


@dataclass(frozen=True)
class Reply:
    """One answer to a question that we ask back: its words, and the command that it stands for."""

    label: str
    command: str


@dataclass(frozen=True)
class Receipt:
    """The answer to a player's message, already in their language."""

    in_reply_to: str = ""
    understood: tuple[str, ...] = ()
    problem: str = ""
    notes: tuple[str, ...] = ()
    draft: int | None = None
    quitting: bool = False
    help: bool = False
    # The incoming mail from another address that they are asked about.
    stranger: int | None = None
    rebuff: bool = False
    recap: bool = False
    # What we ask back about a message that we could not be sure of.
    question: str = ""
    choices: tuple[Reply, ...] = ()
    asking: Asking | None = None
    # The draft of words that they wrote ahead, which are only shown to them.
    unused: int | None = None


def tell_the_table(
    game: Game,
    state: State,
    seats: list[Seat],
    events: Sequence[e.Event],
    asked: set[int],
    mover: Seat | None,
    now: datetime,
    writings: Mapping[int, Writing] = {},
) -> None:
    """Stores a notice for each player who should hear of these events, now or in a bundle."""
    news = [event for event in events if _is_news(event)]
    concerned = _concerned(state, seats, news, writings)
    waiting_for = {(wait.seat, wait.kind) for wait in waits(state)}
    wanted = []
    for seat in seats:
        here = state.seat(seat.number)
        if not (seat.player and seat.player.gets_mail) or seat.has_left:
            continue
        theirs = [event for event in news if seat != mover or not _is_own(event, seat.number)]
        if seat.number in asked:
            wanted.append(Notice(seat=seat, kind=Notice.Kind.ASK, due_at=now))
        elif any(_is_urgent(event, seat, here.away) for event in theirs) or (
            seat.number in concerned and not here.away
        ):
            wanted.append(Notice(seat=seat, kind=Notice.Kind.URGENT, due_at=now))
        elif theirs and not here.away:
            holds_things_up = waiting_for == {(seat.number, Owed.CLOSE)}
            if not holds_things_up and all(_is_small(event, seat.number) for event in theirs):
                continue
            if due := _news_due(game, seat, seat.player, now, holds_things_up):
                wanted.append(Notice(seat=seat, kind=Notice.Kind.NEWS, due_at=due))
    if wanted:
        _store(game.pk, wanted)


def tell_the_dropped(seat: Seat, declined: bool) -> None:
    seat.notices.exclude(kind=Notice.Kind.RECEIPT).delete()
    if seat.player and not declined:
        notify(seat, Notice.Kind.URGENT, timezone.now())


def notify(seat: Seat, kind: Notice.Kind, due: datetime) -> None:
    _store(seat.game_id, [Notice(seat=seat, kind=kind, due_at=due)])


def _store(game_id: int, wanted: list[Notice]) -> None:
    """Saves the notices, except where one of the same kind is due as soon already."""
    seats = [notice.seat_id for notice in wanted]
    stored = NOTICES.where(f"seat_id IN ({marks(seats)})", *seats)
    known = [(each.seat_id, each.kind, each.due_at) for each in stored]
    Notice.objects.bulk_create(
        new
        for new in wanted
        if not any(
            (new.seat_id, new.kind) == (s, kind) and at <= new.due_at for s, kind, at in known
        )
    )
    if min(notice.due_at for notice in wanted) <= timezone.now():
        nudge("games.write", game_id)


def send_receipt(seat: Seat, receipt: Receipt, due: datetime | None = None) -> None:
    kind, said = Notice.Kind.RECEIPT, storage.dump(receipt)
    Notice.objects.create(seat=seat, kind=kind, receipt=said, due_at=due or timezone.now())
    nudge("games.write", seat.game_id)


def recall_unsent_mail(game: Game) -> None:
    """After an X-card, mail that has not left yet is written afresh."""
    unsent = Q(seat__game=game, mail__status=OutgoingMail.Status.WAITING)
    for letter in Letter.objects.filter(unsent).select_related("seat", "mail").order_by("-pk"):
        assert letter.mail
        Seat.objects.filter(pk=letter.seat_id).update(mailed_up_to=letter.after_event)
        opened_thread = Seat.objects.filter(
            pk=letter.seat_id, first_message_id=letter.mail.message_id
        )
        opened_thread.update(first_message_id="")
        letter.waits.update(letter=None, promised=None)
        if letter.receipt:
            send_receipt(letter.seat, storage.load(Receipt, letter.receipt))
        cutting.by_others(game, letter.seat).update(mailed=False)
        notify(letter.seat, Notice.Kind.URGENT, timezone.now())
        # The letter stays, so that its key still works if the mail was on the wire just now.
        letter.mail.delete()


def _is_news(event: e.Event) -> bool:
    return not (isinstance(event, NO_NEWS) or (isinstance(event, e.SideChosen) and event.sealed))


def _is_small(event: e.Event, seat: int) -> bool:
    """Whether the event can wait for other news. A missed deadline of their own can't."""
    by = event.choice.by if isinstance(event, e.SideChosen) else getattr(event, "by", By.PLAYER)
    return isinstance(event, SMALL_NEWS) and not (by is By.CLOCK and _is_own(event, seat))


def _concerned(
    state: State, seats: list[Seat], news: list[e.Event], writings: Mapping[int, Writing]
) -> set[int]:
    """The seats that hear at once, since the news is about them."""
    touched: set[int] = set()
    called: set[int] = set()
    for event in news:
        match event:
            case e.Rolled(steps=steps) | e.WonWithoutDice(steps=steps):
                touched |= {step.seat for step in steps if step.space < step.origin}
            case e.Posted(seat, post, kind) if kind is not Kind.CHARACTER and state.turn:
                text = writings[post].text if post in writings else ""
                touched |= addressed(Names.of(seats), state, seat, text)
            case e.Doomed(seat) | e.HostChanged(seat) | e.PlayedAhead(seat, Owed.FRAME):
                called.add(seat)
            case e.CardsTraded(partner=seat) | e.OfferRefused(partner=seat):
                touched.add(seat)
            case e.SettingProposed():
                called.add(state.acting_host)
            case e.Quitted() if not state.turn and len(state.present) < FEWEST_PLAYERS:
                called.add(state.acting_host)
            case e.Narrated(written=True) if state.scene:
                called |= state.scene.to_narrate
    # Whoever asked for less mail gets only what is a matter of life and death, or their move.
    eager = (Player.Mail.ALL, Player.Mail.BUNDLED)
    return called | (touched & {s.number for s in seats if s.player and s.player.mail in eager})


def _is_own(event: e.Event, seat: int) -> bool:
    if isinstance(event, e.SideChosen):
        return event.choice.seat == seat
    return isinstance(event, e.SeatEvent) and event.seat == seat


def _is_urgent(event: e.Event, seat: Seat, away: bool) -> bool:
    match event:
        case e.WentAway(number, By.CLOCK) | e.CardOffered(to=number):
            return number == seat.number
        case e.PostStruck(strike=e.Strike.XCARD):
            return not away
    assert seat.player
    aloof = away or seat.player.mail == Player.Mail.OWED
    return isinstance(event, MILESTONES if aloof else URGENT)


def _news_due(
    game: Game, seat: Seat, player: Player, now: datetime, holds_things_up: bool
) -> datetime | None:
    """When to send news, if at all. It gathers first, so that a lively scene is one mail."""
    bundle = timedelta(days=1) if player.mail == Player.Mail.DAILY else game.pace / 4
    if player.mail == Player.Mail.ALL:
        return now
    if holds_things_up:
        return max(now, seat.news_sent_at + game.pace / 4) if seat.news_sent_at else now
    return None if player.mail == Player.Mail.OWED else now + bundle
