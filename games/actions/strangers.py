"""Carries out a player's intents about strangers. Under the film's lock."""

from collections.abc import Sequence

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actions import admitting, apart, listings, reports, table_alerts, voting_out
from games.audience import people
from games.audience.tables import open_to
from games.door import strangers as s
from games.door.final_cut import TitleScene, WriteBlurb
from games.door.intents import Edit, Intent
from games.door.problem import Problem
from games.lexicon.verbs import Verb, spell
from games.models import Game, Report, Seat
from games.models.tables import Listing, ListingKey, PersonalBlock, RemovalVote, TableAlert, Tempo
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail

MOST_TABLES_IN_A_MAIL = 5


def carry_out(game: Game, seat: Seat, intent: s.AboutStrangers) -> list[str]:
    """Returns what to tell the player, or raises why nothing was done."""
    player = seat.player
    assert player
    match intent:
        case s.ListFilm():
            return [listings.list_film(game, seat, intent)]
        case s.AgreeToList(agrees):
            return [listings.agree(game, seat, agrees)]
        case s.Unlist():
            return [listings.unlist(game, seat)]
        case s.AnswerRequest(request, admits):
            return [admitting.answer(game, request, admits)]
        case s.VoteToRemove(row, agrees):
            return [voting_out.vote(game, seat, row, agrees)]
        case s.Block(row):
            met = people.company(seat) if seat.has_left else game.seats.select_related("player")
            other = next((each for each in met if each.pk == row), None)
            if game.practice or not (other and other.player):
                raise Problem(_("Nobody sits there whom you could block."))
            return [apart.block(player, other.player, people.called(other))]
        case s.Unblock(block):
            return [apart.unblock(player, block)]
        case s.ReportPost(number, text):
            reports.report_at_the_table(game, player, number, text)
            return [_("Your report is with the moderators. The table is not told of it.")]
        case s.FindTables(None):
            return _open_tables(player)
        case s.FindTables(True):
            return [table_alerts.start(player, player.language, Tempo.of(game.pace))]
        case s.FindTables(False):
            return [table_alerts.stop(player)]
    raise TypeError(f"{intent!r} is not about strangers")


def check_former_player(game: Game, seat: Seat, intents: Sequence[Intent]) -> None:
    """Refuses new words from someone whom the table is rid of. They can still take words out."""
    has_words = any(isinstance(each, Edit | TitleScene | WriteBlurb) for each in intents)
    if has_words and apart.is_shut_out(game, seat):
        raise Problem(_("Your posts in this film can no longer be reworded."))


def forget(player: Player) -> None:
    """Deletes what the open tables hold of a player whose account is deleted."""
    keys = ListingKey.objects.filter(player=player)
    IncomingMail.objects.filter(key__in=keys.values("key")).delete()
    keys.delete()
    Listing.objects.filter(host__player=player).update(note="")
    Report.objects.filter(listing__host__player=player).update(listed="")
    RemovalVote.objects.filter(voter__player=player).delete()
    TableAlert.objects.filter(player=player).delete()
    PersonalBlock.objects.filter(Q(player=player) | Q(blocked=player)).delete()
    player.seat_requests.all().delete()


def hand_on(old: Player, new: Player) -> None:
    """Gives an account's requests and alert to the one that takes it over, unless it has them."""
    old.seat_requests.exclude(listing__in=new.seat_requests.values("listing")).update(player=new)
    old.listing_keys.exclude(listing__in=new.listing_keys.values("listing")).update(player=new)
    if wish := TableAlert.objects.filter(player=old).values("language", "tempo").first():
        TableAlert.objects.get_or_create(player=new, defaults=wish)


def _open_tables(player: Player) -> list[str]:
    found = [each for each in open_to(player) if not each.seats_player(player)]
    found.sort(key=lambda each: each.listing.language != player.language)
    tables = [each.shown() for each in found[:MOST_TABLES_IN_A_MAIL]]
    lines = [f"{table.title} ({table.facts}): {table.url}" for table in tables]
    more = _("All open tables: {link} For a mail when one like this film opens, reply {command}")
    link, command = settings.SITE_URL + reverse("tables"), spell(Verb.TABLES, _("on"))
    return [*(lines or [_("No table is open right now.")]), more.format(link=link, command=command)]
