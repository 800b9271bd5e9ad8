"""Turns each seat's notices into one frozen mail in the outbox."""

from dataclasses import replace
from email.message import EmailMessage

from django.template.loader import render_to_string
from django.utils import timezone, translation

from games.actions import invitations, waits
from games.actions.notices import Receipt
from games.actions.record import locked
from games.audience.film import Film
from games.audience.seat import SeatView
from games.door.moment import Moment
from games.letters.content import Content
from games.letters.plain import as_text
from games.letters.writer import Writer
from games.models import Game, Letter, Notice, Seat
from games.rules import storage
from games.rules.state import Status
from zombiecinema.mailroom import keys, outbox


def films_due() -> set[int]:
    due = Notice.objects.filter(due_at__lte=timezone.now())
    return set(due.values_list("seat__game", flat=True))


def write_due(game_id: int) -> None:
    if not Notice.objects.filter(seat__game=game_id, due_at__lte=timezone.now()).exists():
        return
    with locked(game_id) as game:
        due = Notice.objects.filter(seat__game=game, due_at__lte=timezone.now())
        for seat in game.seats.filter(pk__in=due.values("seat")).select_related("player"):
            assert seat.player
            notices = list(seat.notices.order_by("pk"))
            kinds = {notice.kind for notice in notices}
            receipts = [storage.load(Receipt, n.receipt) for n in notices if n.receipt]
            with translation.override(seat.player.language):
                # Each message has its own receipt, and everything else rides on the first.
                written = [_write(game, seat, kinds, receipt) for receipt in receipts]
                written = written or [_write(game, seat, kinds, None)]
            settled = seat.notices.all() if any(written) else due.filter(seat=seat)
            settled.delete()


def _write(game: Game, seat: Seat, kinds: set[str], receipt: Receipt | None) -> bool:
    assert seat.player
    now, state = timezone.now(), game.state
    rows = list(seat.waits.all())
    fresh = [row for row in rows if row.unasked and state.status is not Status.PAUSED]
    if not receipt and (not seat.player.gets_mail or invitations.is_pestered(seat)):
        for row in fresh:
            waits.start(game, state, row, now)
            row.save()
        return False

    letter = Letter(seat=seat, after_event=seat.mailed_up_to)
    film = Film(game)
    writer = Writer(game, film, seat, letter.key, receipt)
    moment = Moment()
    if seat.has_left:
        content = writer.farewell()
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
            if not content.entries or not _news_is_due(seat):
                return False
            seat.news_sent_at = now
        newcomer = not seat.first_message_id and state.status is not Status.CASTING
        moment = replace(view.moment, away=view.moment.away or newcomer)
    moment = replace(moment, publishing=content.publishing)
    if receipt:
        moment = replace(
            moment, draft=receipt.draft, quitting=receipt.quitting, stranger=receipt.stranger
        )
        letter.receipt, letter.rebuff = storage.dump(receipt), receipt.rebuff

    message = _message(seat, letter.key, content, moment)
    letter.moment, letter.mail = storage.dump(moment), outbox.post(message)
    letter.save()
    for row in fresh:
        row.letter = letter
        row.save(update_fields=["letter", "promised"])
    seat.mailed_up_to = game.last_event
    seat.first_message_id = seat.first_message_id or letter.mail.message_id
    seat.save(update_fields=["mailed_up_to", "first_message_id", "news_sent_at"])
    return True


def _news_is_due(seat: Seat) -> bool:
    return seat.notices.filter(kind=Notice.Kind.NEWS, due_at__lte=timezone.now()).exists()


def _message(seat: Seat, key: str, content: Content, moment: Moment) -> EmailMessage:
    assert seat.player
    context = {"letter": content, "film": content.film}
    html = render_to_string("mail/letter.html", context)
    message = outbox.new_message(seat.player.email, content.subject, as_text(content), html)
    for file in content.keepsakes:
        main, _slash, sub = file.media_type.partition("/")
        charset = {"charset": "utf-8"} if main == "text" else {}
        message.add_attachment(file.content, main, sub, filename=file.name, params=charset)
    answered = content.receipt.in_reply_to if content.receipt else ""
    if references := [each for each in (seat.first_message_id, answered) if each]:
        message["In-Reply-To"] = references[-1]
        message["References"] = " ".join(references)
    if answered:
        message.replace_header("Auto-Submitted", "auto-replied")
    message["Reply-To"] = f"Zombie Cinema <{keys.reply_address(key)}>"
    message["Content-Language"] = seat.player.language
    message["List-Id"] = f"<{content.film.slug}.{outbox.domain()}>"
    message["List-Unsubscribe"] = f"<{content.unsubscribe}>"
    message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message["X-Zombie-Cinema-Game"] = content.film.slug
    owed = dict.fromkeys(wait.kind.value for wait in moment.asked)
    message["X-Zombie-Cinema-Owes"] = ",".join(owed) or "nothing"
    return message
