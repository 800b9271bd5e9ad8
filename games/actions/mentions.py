"""Finds a deleted player's addresses where others, or they themselves, wrote them down."""

import re
from collections.abc import Iterable
from email import message_from_bytes
from typing import Any

from django.db.models import Q, QuerySet

from games.models import (
    Cut,
    Desk,
    Draft,
    Game,
    Letter,
    Listing,
    Notice,
    Post,
    Removal,
    Report,
    Revision,
    Seat,
    SeatRequest,
    Subject,
    WordsAhead,
)
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail

BLOT = "…"


def in_stored_mail(player: Player, mention: re.Pattern[str]) -> tuple[list[int], list[int]]:
    """Finds the ids of sent and received mail that mentions the player.

    Mail that is yet to be sent or played is left out, since it must stay whole.
    """
    films = set(player.seats.values_list("game", flat=True))
    sent = OutgoingMail.objects.filter(letter__seat__game__in=films)
    sent = sent.exclude(status=OutgoingMail.Status.WAITING)
    # Bounces have no film.
    received = IncomingMail.objects.filter(
        queue__in=["", *map(str, films)],
        status__in=[IncomingMail.Status.DONE, IncomingMail.Status.IGNORED],
    )
    purged = sent.exclude(kept_wording=b"").only("kept_wording").iterator(100)
    return (
        _mentioning(sent.values_list("pk", "raw", "error").iterator(100), mention)
        + [mail.pk for mail in purged if mention.search(mail.wording())],
        _mentioning(
            received.values_list("pk", "raw", "envelope_from", "stranger").iterator(100), mention
        ),
    )


def blot_out(games: list[Game], addresses: set[str], mention: re.Pattern[str]) -> None:
    """Removes the addresses from these films' texts. The caller holds the films' locks."""
    places: list[tuple[QuerySet[Any], tuple[str, ...]]] = [
        (
            Game.objects.filter(pk__in=[game.pk for game in games]),
            ("title", "setting", "opening", "blurb"),
        ),
        (Cut.objects.filter(post__game__in=games), ("title",)),
        (Post.objects.filter(game__in=games), ("title", "text", "html")),
        (Revision.objects.filter(post__game__in=games), ("title", "text", "html")),
        (Removal.objects.filter(post__game__in=games), ("character",)),
        (Seat.objects.filter(game__in=games), ("character",)),
        (Subject.objects.filter(game__in=games), ("text",)),
        (Draft.objects.filter(seat__game__in=games), ("text", "reason", "fields")),
        (WordsAhead.objects.filter(seat__game__in=games), ("title", "text", "html")),
        (Desk.objects.filter(seat__game__in=games), ("typed",)),
        (Letter.objects.filter(seat__game__in=games), ("receipt", "moment")),
        (Notice.objects.filter(seat__game__in=games), ("receipt",)),
        (Listing.objects.filter(game__in=games), ("note",)),
        (SeatRequest.objects.filter(listing__game__in=games), ("line",)),
        (Report.objects.all(), ("text",)),
    ]
    for rows, fields in places:
        likely = Q()
        for field in fields:
            for address in addresses:
                likely |= Q(**{f"{field}__icontains": address})
        for pk, *values in rows.filter(likely).values_list("pk", *fields):
            blotted = (_blotted(value, mention) for value in values)
            rows.filter(pk=pk).update(**dict(zip(fields, blotted, strict=True)))


def _blotted(value: Any, mention: re.Pattern[str]) -> Any:
    match value:
        case str():
            return mention.sub(BLOT, value)
        case list():
            return [_blotted(each, mention) for each in value]
        case dict():
            return {name: _blotted(each, mention) for name, each in value.items()}
    return value


def _mentioning(rows: Iterable[tuple[Any, ...]], mention: re.Pattern[str]) -> list[int]:
    return [pk for pk, raw, *notes in rows if mention.search(" ".join([_decoded(raw), *notes]))]


def _decoded(raw: bytes | memoryview) -> str:
    """The message as it is stored, and again without its transfer encodings."""
    pieces = [bytes(raw)]
    try:
        bodies = [part.get_payload(decode=True) for part in message_from_bytes(pieces[0]).walk()]
    except RecursionError:
        bodies = []
    pieces += [body for body in bodies if isinstance(body, bytes)]
    return b" ".join(pieces).decode("ascii", "replace")
