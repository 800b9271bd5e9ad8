"""What a seated player sees of their film's listing, and which answers strangers wait for."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.audience import people
from games.audience.tables import Vacancy, for_strangers, listing_of
from games.audience.track_record import TrackRecord, track_record
from games.models import Game
from games.models.tables import Listing, SeatRequest
from zombiecinema.accounts.models import Player


@dataclass(frozen=True)
class Asker:
    """A request as its host sees it."""

    request: int
    name: str
    line: str
    record: TrackRecord


@dataclass(frozen=True)
class OpenQuestion:
    title: str
    words: str
    path: str


def waiting(listing: Listing) -> QuerySet[SeatRequest]:
    rows = listing.requests.filter(status=SeatRequest.Status.WAITING)
    return rows.select_related("player").order_by("pk")


def askers(listing: Listing) -> list[Asker]:
    return [
        Asker(
            row.pk,
            for_strangers(row.player.name),
            for_strangers(row.line),
            track_record(row.player),
        )
        for row in waiting(listing)
    ]


def live_vacancy(game: Game) -> Vacancy | None:
    """Returns what the film's listing offers, if it is listed or its table is asked about that."""
    listing = listing_of(game)
    vacancy = Vacancy.of(listing) if listing and listing.status in Listing.LIVE else None
    return vacancy if vacancy and not vacancy.is_outdated else None


def standing(vacancy: Vacancy) -> str:
    """Says to the table how its listing stands."""
    if missing := len(vacancy.yet_to_agree):
        line = _("The seat is listed once all present players agree. Yet to agree: {count}.")
        return line.format(count=missing)
    if not vacancy.free:
        return _(
            "The listed seats are taken. One that falls free before the start is listed again."
        )
    if vacancy.listing.admits_anyone:
        line = _("The film is among the open tables ({facts}), and anyone may take a seat.")
    else:
        line = _("The film is among the open tables ({facts}), and the host picks who gets a seat.")
    return line.format(facts=vacancy.shown().facts)


def open_questions(player: Player) -> list[OpenQuestion]:
    """Returns what the player's tables wait to hear from them about strangers."""
    found = []
    listings = Listing.objects.filter(
        status__in=Listing.LIVE, game__seats__player=player, game__seats__left=False
    )
    for listing in listings.select_related("game", "host"):
        vacancy, page = Vacancy.of(listing), reverse("listing", args=[listing.game.slug])
        if vacancy.is_outdated:
            continue
        if any(seat.player_id == player.pk for seat in vacancy.yet_to_agree):
            words = _("May a stranger take the free seat, and read the film so far?")
            found.append(OpenQuestion(listing.game.title, words, page))
        for row in waiting(listing) if listing.host.player_id == player.pk else ():
            words = _("Shall {who} have a seat?").format(who=for_strangers(row.player.name))
            found.append(OpenQuestion(listing.game.title, words, page))
    votes = people.standing_votes().filter(target__game__seats__player=player)
    targets = {vote.target for vote in votes.select_related("target__game", "target__player")}
    for target in sorted(targets, key=lambda seat: seat.pk):
        ballot = people.ballot(target.game, target.game.seated_unlocked(), target)
        unanswered = {seat.player_id for seat in ballot.others if seat not in ballot.agreed}
        if player.pk in unanswered and not target.has_left:
            words = _("Shall {who} be removed from the film?").format(who=people.called(target))
            page = reverse("people", args=[target.game.slug])
            found.append(OpenQuestion(target.game.title, words, page))
    return found
