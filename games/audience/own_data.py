"""All that the site holds of one player. Like every view of a film, it is an allow-list."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F, Q, QuerySet

from games import box
from games.audience import chat
from games.audience.strangers_data import strangers_data
from games.door.subjects import own_subjects
from games.models import Draft, Post, Seat
from games.rules import storage
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

FORMAT = 1
ACCOUNT_FIELDS = (
    *("email", "name", "language", "time_zone", "guessed_offset", "quiet_from", "quiet_until"),
    *("days_off", "mail", "receipts", "no_digests", "replies", "bounces", "is_moderator"),
    *("joined_at", "last_login", "chose_language"),
)


def own_data(player: Player) -> dict[str, Any]:
    proven = EmailAddress.objects.filter(user=player, verified=True).values_list("email", flat=True)
    addresses = sorted({player.email, *proven})
    sent = OutgoingMail.objects.filter(Q(to__in=addresses) | Q(letter__seat__player=player))
    seats = player.seats.select_related("game", "desk").order_by("pk")
    return {
        "format": FORMAT,
        "account": {field: getattr(player, field) for field in ACCOUNT_FIELDS}
        | {
            "has_password": player.has_usable_password(),
            "addresses": addresses,
            "reply_addresses": [row.address for row in player.reply_addresses.all()],
        },
        "seats": [_seat(seat) for seat in seats],
        # Without their addresses and keys, which are secrets.
        "devices": list(player.devices.order_by("pk").values("name", "created_at", "reached_at")),
        **strangers_data(player),
        "applause": _of_films(player.applause.filter(stands=True)),
        "following": _of_films(player.followings.all()),
        "comments": _of_films(
            player.comments.all(), "number", "name", "text", "answers", "status", "edited_at"
        ),
        "api_tokens": list(
            player.api_tokens.order_by("pk").values("name", "read_only", "created_at")
        ),
        "api_answers": list(player.api_answers.order_by("day").values("day", "status", "body")),
        # Without subjects and bodies, which hold codes, reply keys and others' words.
        "mail_to_you": list(sent.order_by("pk").values("to", "created_at", "status")),
    }


def _of_films(rows: QuerySet[Any], *fields: str) -> list[dict[str, Any]]:
    return list(rows.order_by("pk").values("created_at", *fields, film=F("game__slug")))


def _seat(seat: Seat) -> dict[str, Any]:
    game = seat.game
    # Once they have left, the state under that number is their successor's.
    state = None if seat.left else game.state.seat(seat.number)
    desk = seat.desk if hasattr(seat, "desk") else None
    replies = IncomingMail.objects.filter(key__in=seat.letters.values("key")).order_by("pk")
    return {
        "film": game.slug,
        "title": game.title,
        "seat": seat.number or None,
        "colour": seat.colour,
        "character": seat.character,
        "left": seat.has_left,
        "invited_as": seat.invited_as,
        "subjects_to_avoid": [subject.text for subject in own_subjects(seat)],
        "away_until": seat.away_until,
        "agrees_to_public": seat.agrees,
        "agrees_to_secret_link": seat.shares,
        "chat": chat.own_part(seat),
        "public_name": seat.credit,
        "cards": [box.in_language(game.cards[n]["words"]) for n in state.cards] if state else [],
        "standing_orders": storage.dump(state.orders) if state else None,
        "posts": [
            _post(post) for post in seat.posts.order_by("number").prefetch_related("revisions")
        ],
        "is_editor": seat.is_editor,
        "cuts_made": list(
            seat.cuts.order_by("pk").values("post__number", "kind", "title", "made_at")
        ),
        "held": [_draft(draft) for draft in seat.drafts.order_by("pk")],
        "given_ahead": [
            storage.dump(each) for each in game.state.ahead if state and each.seat == state.number
        ],
        "written_ahead": list(seat.words_ahead.order_by("kind").values("kind", "title", "text")),
        "typing": {name: desk.typed.get(name, "") for name in ("text", "name", "title")}
        if desk
        else None,
        "read_up_to": desk.read_up_to if desk else 0,
        "read_event": desk.read_event if desk else 0,
        "mail_from_you": list(replies.values("arrived_at", "status")),
    }


def _draft(draft: Draft) -> dict[str, Any]:
    return {
        "text": draft.text,
        "title": draft.fields.get("title", ""),
        "option": draft.option,
        "fields": draft.fields,
        "why": draft.why,
        "created_at": draft.created_at,
    }


def _post(post: Post) -> dict[str, Any]:
    earlier = sorted(post.revisions.all(), key=lambda row: row.pk)
    return {
        "number": post.number,
        "kind": post.kind,
        "status": post.status,
        "title": post.title,
        "text": post.text,
        "at": post.created_at,
        "earlier_wordings": [
            {"title": row.title, "text": row.text, "until": row.replaced_at}
            for row in earlier
            if not row.hidden
        ],
    }
