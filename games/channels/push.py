"""Web push to one of a player's browsers."""

import json
from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.actions.devices import site_key
from games.audience.film import Film
from games.audience.seat import SeatView
from games.channels import planning, quiet_hours
from games.channels.channel import Channel, Parcel, Undeliverable
from games.letters.way_in import browser_url
from games.lexicon.text import join
from games.lexicon.times import show_time
from games.models import Delivery, Device, Seat
from games.models.channels import Trouble
from zombiecinema.http import destinations

Kind = Delivery.Kind
Words = dict[str, str]

# For how long the push service keeps a message for a device that is off.
KEPT_FOR = timedelta(days=1)
# Apple refuses a signature that lasts over a day, and clocks differ.
SIGNED_FOR = timedelta(hours=12)
# So that a message stays under the 4,096 bytes that every push service takes.
LONGEST_BODY = 400


class Push(Channel):
    def __init__(self, device: Device) -> None:
        self.device, self.player = device, device.player

    @property
    def hosts(self) -> list[str]:
        return settings.PUSH_HOSTS

    def pack(self) -> Parcel:
        """Takes what is due for one film."""
        due = self.device.deliveries.filter(due_at__lte=timezone.now()).order_by("pk")
        ready = [
            row
            for row in due.select_related("seat__game")
            if row.kind == Kind.TEST or not quiet_hours.holds(row, self.player)
        ]
        rows = [row for row in ready if row.seat_id == ready[0].seat_id]
        if not (rows and self.player.is_active):
            return Parcel(rows)
        with translation.override(self.player.language):
            words, kept_for = self._words(rows)
        return self._sealed(rows, words, kept_for) if words else Parcel(rows)

    def is_final(self, trouble: Trouble) -> bool:
        return trouble in (Trouble.GONE, Trouble.UNLISTED)

    def give_up(self, trouble: Trouble) -> None:
        device = Device.objects.filter(pk=self.device.pk)
        if self.is_final(trouble):
            device.delete()
        else:
            self.device.deliveries.update(due_at=None)
            device.update(failures=0)

    def _words(self, rows: list[Delivery]) -> tuple[Words | None, timedelta]:
        if (seat := rows[0].seat) is None:
            body = _("Notifications work. You will get one when it is your move.")
            url = settings.SITE_URL + reverse("my_films")
            return {"title": "Zombie Cinema", "body": body, "url": url, "tag": "test"}, KEPT_FOR
        game = seat.game
        if seat.has_left or seat.player_id != self.player.pk:
            return None, KEPT_FOR
        words = {"url": browser_url(game, self.player), "tag": game.slug, "page": game.url}
        if game.finished_at:
            body = _("The film was called off.") if game.state.cancelled else _("That's a wrap.")
            is_news = any(row.kind == Kind.END for row in rows)
            return words | {"title": game.title, "body": body} if is_news else None, KEPT_FOR
        question, kept_for = self._question(seat, rows)
        reminds = all(row.kind == Kind.REMINDER for row in rows)
        title = _("Still your move: {title}") if reminds else _("Your move: {title}")
        words |= {"title": title.format(title=game.title), "body": question}
        return words if question else None, kept_for

    def _question(self, seat: Seat, rows: list[Delivery]) -> tuple[str, timedelta]:
        """Returns what is still asked of the seat, and for how long that is worth delivering."""
        game = seat.game
        waits = list(planning.open_waits().filter(seat=seat, pk__in=[row.about for row in rows]))
        owed = {wait.owed for wait in waits}
        questions = SeatView(game, Film(game), seat).questions
        asked = " ".join(each.question for each in questions if each.wait in owed)
        deadline = min((wait.deadline for wait in waits if wait.deadline), default=None)
        if not (asked and deadline):
            return asked, KEPT_FOR
        until = _("You have until {time}.").format(time=show_time(deadline, self.player.zone))
        return join(asked, until, between="\n"), min(KEPT_FOR, deadline - timezone.now())

    def _sealed(self, rows: list[Delivery], words: Words, kept_for: timedelta) -> Parcel:
        # Imported only now, since they would cost every site over 20 MB.
        from py_vapid import Vapid02
        from pywebpush import WebPusher

        device = self.device
        words |= {
            "body": Truncator(words["body"]).chars(LONGEST_BODY),
            "lang": self.player.language,
        }
        keys = {"p256dh": device.p256dh, "auth": device.auth}
        try:
            pusher = WebPusher({"endpoint": device.address, "keys": keys})
            body = pusher.encode(json.dumps(words, ensure_ascii=False).encode())["body"]
        except ValueError:
            # Its key is no point on the curve.
            raise Undeliverable(Trouble.GONE) from None
        claims = {
            "aud": f"https://{destinations.host_of(device.address)}",
            "sub": f"mailto:{settings.MAIL_ADDRESS}",
            "exp": int((timezone.now() + SIGNED_FOR).timestamp()),
        }
        # Its check of `sub` would refuse a mail domain without a dot.
        signer = Vapid02.from_raw(site_key().private.encode())
        signer.conf["no-strict"] = True
        headers = signer.sign(claims) | {
            "Content-Type": "application/octet-stream",
            "Content-Encoding": "aes128gcm",
            "TTL": str(max(0, int(kept_for.total_seconds()))),
            # Or a phone that saves power would sit on it.
            "Urgency": "high",
        }
        return Parcel(rows, body, tuple(headers.items()))
