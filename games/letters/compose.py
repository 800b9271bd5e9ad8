"""Turns each seat's notices into one frozen mail in the outbox."""

import logging
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import cache

from django.db import transaction
from django.utils import timezone, translation

from games.actions import clock, invitations, undelivered, waits
from games.actions.notices import Receipt
from games.actions.record import locked
from games.audience.film import Film
from games.audience.seat import SeatView
from games.door.moment import Moment
from games.letters import final_cut, keepsakes
from games.letters.message import as_message
from games.letters.writer import Writer
from games.models import Event, Game, Letter, Notice, Seat
from games.models.film import SEATS
from games.models.mail import NOTICES
from games.models.waits import WAITS
from games.rules import storage
from games.rules.state import Status
from zombiecinema.celery import DATABASE_DOWN
from zombiecinema.mailroom import budget, outbox
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.selects import changes, marks, values

log = logging.getLogger(__name__)

Priority = OutgoingMail.Priority
# The film in a language, which must be the active one.
Films = Callable[[str], Film]

PARKED_FOR = timedelta(minutes=10)
# How soon to look again whether the daily budget has room for a letter.
THINNED_FOR = timedelta(minutes=30)
# Whether the film is finished, if it has a notice that is due.
DUE = """
    SELECT game.finished_at FROM games_notice JOIN games_seat seat ON seat.id = seat_id
    JOIN games_game game ON game.id = seat.game_id WHERE game.id = %s AND due_at <= %s LIMIT 1"""


def films_due() -> set[int]:
    due = Notice.objects.filter(due_at__lte=timezone.now())
    return set(due.values_list("seat__game", flat=True))


def write_due(game_id: int) -> None:
    """Writes to each seat of the film that has a notice due."""
    if not (finished := values(DUE, game_id, timezone.now())):
        return
    languages = _languages_of_last_letters(game_id) if finished[0][0] else set()
    with keepsakes.built_ahead(game_id, languages), locked(game_id) as game:
        # In one go for the whole table, since a letter changes only its own seat's rows.
        seats = game.own(SEATS.where("seat.game_id = %s ORDER BY seat.number, seat.id", game.pk))
        ids = [seat.pk for seat in seats]
        notices = NOTICES.where(f"seat_id IN ({marks(ids)}) ORDER BY id", *ids)
        held_up = list(undelivered.held_up_in(game)) if undelivered.is_any_held_up(game) else []
        films, now = _films(game, [seat for seat in seats if not seat.left]), timezone.now()
        for seat in seats:
            own = [notice for notice in notices if notice.seat_id == seat.pk]
            if not any(notice.due_at <= now for notice in own):
                continue
            try:
                with transaction.atomic():
                    unsent = [letter for letter in held_up if letter.seat_id == seat.pk]
                    _write_to(game, films, seat, own, unsent)
            except DATABASE_DOWN:
                raise
            except Exception as problem:
                log.exception("The letter for seat %s could not be written; it is parked.", seat.pk)
                seat.notices.update(due_at=timezone.now() + PARKED_FOR, crash=repr(problem))


def _films(game: Game, seats: list[Seat]) -> Films:
    """Lets the letters in one language share a film, and what it has looked up."""
    return cache(lambda language: Film(game, seats))


def _languages_of_last_letters(game_id: int) -> set[str]:
    """Returns the languages of those who are about to hear that the film is finished."""
    end = Event.objects.filter(game=game_id, kind="film_finished").values("number")[:1]
    due = Notice.objects.filter(seat__game=game_id, due_at__lte=timezone.now())
    untold = due.filter(seat__mailed_up_to__lt=end, seat__left=False)
    return set(untold.values_list("seat__player__language", flat=True))


def rewrite(mail: OutgoingMail) -> bool:
    """Replaces a mail that was held up, if it is out of date. Says whether it is gone."""
    if not (letter := Letter.objects.filter(mail=mail).select_related("seat").first()):
        return not OutgoingMail.objects.filter(pk=mail.pk).exists()
    try:
        with locked(letter.seat.game_id) as game:
            seat = game.seats.select_related("player").get(pk=letter.seat_id)
            unsent = list(undelivered.unsent_with(seat, mail))
            if letter not in unsent:
                return True
            if not _is_outdated(game, seat, unsent):
                return False
            _write_to(
                game, _films(game, game.seated()), seat, list(seat.notices.order_by("pk")), unsent
            )
            return True
    except DATABASE_DOWN:
        raise
    except Exception:
        log.exception("Mail %s could not be brought up to date, and goes as it is.", mail.pk)
        return False


def _is_outdated(game: Game, seat: Seat, unsent: list[Letter]) -> bool:
    letter, *others = unsent
    assert letter.mail
    return (
        bool(others)
        or seat.mailed_up_to != game.last_event
        or seat.notices.filter(due_at__lte=timezone.now(), crash="").exists()
        # The deadlines that it names would be too early.
        or clock.is_outage(game, timezone.now() - letter.created_at)
        # It was out of reach of any X-card while we thought it sent.
        or letter.mail.trouble == OutgoingMail.Trouble.RETURNED
    )


def _write_to(
    game: Game, films: Films, seat: Seat, notices: list[Notice], unsent: list[Letter]
) -> None:
    """Answers all of a seat's notices, in place of any letters that are still unsent."""
    assert seat.player
    now = timezone.now()
    kinds = {notice.kind for notice in notices}
    receipts = [storage.load(Receipt, n.receipt) for n in notices if n.receipt]
    replacing = [letter.mail for letter in unsent if letter.mail]
    if unsent:
        # A reminder among them is still one, if its question is still open.
        kinds.add(Notice.Kind.REMINDER)
        receipts = undelivered.merged([*undelivered.recall(seat, unsent), *receipts])
    elif _is_thinned(seat, kinds):
        seat.notices.filter(due_at__lte=now).update(due_at=now + THINNED_FOR)
        return
    with translation.override(seat.player.language):
        # Each message has its own receipt, and everything else rides on the first.
        written = [_write(game, films, seat, kinds, receipt, replacing) for receipt in receipts]
        written = written or [_write(game, films, seat, kinds, None, replacing)]
    if any(written):
        changes("DELETE FROM games_notice WHERE seat_id = %s", seat.pk)
    else:
        seat.notices.filter(due_at__lte=now).delete()


def _is_thinned(seat: Seat, kinds: set[str]) -> bool:
    """Says whether the letter must leave what remains of the daily budget to others."""
    if not kinds.isdisjoint({Notice.Kind.ASK, Notice.Kind.RECEIPT}):
        return False
    if budget.is_worth_writing(Priority.NEWS):
        return False
    rows = list(seat.waits.all())
    if any(row.unasked for row in rows):
        return False
    mere_news = kinds == {Notice.Kind.NEWS} and not rows
    return mere_news or not budget.is_worth_writing(Priority.NOTE)


def _write(
    game: Game,
    films: Films,
    seat: Seat,
    kinds: set[str],
    receipt: Receipt | None,
    replacing: list[OutgoingMail],
) -> bool:
    """Posts one letter, unless there is nothing to say. Says whether it did."""
    assert seat.player
    now, state = timezone.now(), game.state
    rows = WAITS.where("seat_id = %s", seat.pk)
    for row in rows:
        row.seat = seat
    fresh = [row for row in rows if row.unasked and state.status is not Status.PAUSED]
    if not receipt and (not seat.player.gets_mail or invitations.is_pestered(seat)):
        for row in fresh:
            waits.start(game, state, row, now)
            row.save()
        return False

    letter = Letter(seat=seat, after_event=seat.mailed_up_to)
    film = films(seat.player.language)
    writer = Writer(game, film, seat, letter.key, receipt)
    moment = Moment()
    priority = Priority.QUESTION if fresh or (receipt and receipt.rebuff) else Priority.NOTE
    if seat.has_left:
        content = writer.farewell()
        final_cut.add_cuts(content, writer.buttons, game, seat, again=bool(replacing))
        if content.publishing:
            content.standing = [final_cut.own_words(game, film, seat), *content.standing]
        if not (content.standing or content.asks or receipt):
            return False
    else:
        view = SeatView(game, film, seat)
        for row in fresh:
            row.promised = waits.fair(game, seat, now + row.allowance)
        reminder = Notice.Kind.REMINDER in kinds and any(row.reminded for row in rows)
        content = writer.letter(view, rows, bool(fresh), reminder)
        if not (fresh or reminder or receipt or Notice.Kind.URGENT in kinds):
            # The question was answered meanwhile, so this is only news, which has its own pace.
            if not (replacing or (content.entries and _news_is_due(seat))):
                return False
            seat.news_sent_at, priority = now, Priority.NEWS
        final_cut.add_blurb(content, game, seat)
        final_cut.add_restored(content, game, seat, again=bool(replacing))
        final_cut.add_cuts(content, writer.buttons, game, seat, again=bool(replacing))
        final_cut.add_invitation(content, writer.buttons, game, seat)
        if replacing and content.asks:
            content.receipt_first = False
        newcomer = not seat.first_message_id and state.status is not Status.CASTING
        moment = replace(view.moment, away=view.moment.away or newcomer)
    moment = replace(
        moment,
        publishing=content.publishing,
        cuts=content.cuts,
        other_news=content.other_news,
        orders=content.orders,
    )
    if receipt:
        moment = replace(
            moment,
            draft=receipt.draft,
            quitting=receipt.quitting,
            stranger=receipt.stranger,
            asking=receipt.asking,
        )
        letter.receipt, letter.rebuff = storage.dump(receipt), receipt.rebuff

    message = as_message(seat, letter.key, content, moment)
    letter.moment, letter.mail = storage.dump(moment), outbox.post(message, priority, replacing)
    letter.save()
    for row in fresh:
        row.letter = letter
        row.save(update_fields=["letter", "promised"])
    seat.mailed_up_to = game.last_event
    seat.first_message_id = seat.first_message_id or letter.mail.message_id
    seat.save(update_fields=["mailed_up_to", "first_message_id", "news_sent_at"])
    return True


def _news_is_due(seat: Seat) -> bool:
    due = "SELECT 1 FROM games_notice WHERE seat_id = %s AND kind = %s AND due_at <= %s"
    return bool(values(due, seat.pk, Notice.Kind.NEWS.value, timezone.now()))
