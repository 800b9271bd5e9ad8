"""Creating a film, and seating people at it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games import box
from games.actions import invitations, notices
from games.actions.indexing import index_film
from games.actions.record import locked, record
from games.audience.masking import masked
from games.door.names import Names
from games.door.problem import Problem
from games.door.refusals import explain
from games.lexicon.text import normalise, one_line
from games.models import Game, Notice, Seat
from games.models.film import LONGEST_TITLE, new_seed
from games.rules import commands as c
from games.rules import events as e
from games.rules import storage
from games.rules.decide import decide
from games.rules.refusals import Refusal
from games.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, HouseRules, State, Status
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys

LONGEST_SETTING = 2000
LONGEST_CAPTION = 300
MOST_CARDS = 99


@dataclass(frozen=True)
class Plan:
    title: str
    # Cleaned addresses, as seats 1, 2, …; the first hosts.
    addresses: Sequence[str]
    # Further seats, kept for whoever follows the invitation link.
    open_seats: int = 0
    setting: str = ""
    opening: str = ""
    pace: timedelta = timedelta(hours=24)
    starter: int = 1
    board: str = "standard"
    house_rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)
    # The host's own words: a caption for each space, and the cards of each suit.
    captions: Sequence[str] = ()
    cards: Sequence[Sequence[str]] = ()
    # For those who have no account yet.
    language: str = "en"
    # Only a scripted film knows its dice beforehand.
    seed: str = ""


@transaction.atomic
def create_film(plan: Plan) -> Game:
    title = one_line(normalise(plan.title))
    players = [Player.objects.at(address, plan.language) for address in plan.addresses]
    _check(plan, title, players)
    board, captions = box.board(plan.board)
    cards = [
        box.Card(suit=suit, words={"own": one_line(text)})
        for suit, texts in enumerate(plan.cards)
        for text in texts
    ] or box.deck()
    game = Game.objects.create(
        slug=f"{slugify(masked(title))[:40].strip('-_') or 'film'}-{secrets.token_hex(4)}",
        title=title,
        setting=normalise(plan.setting).strip(),
        opening=normalise(plan.opening).strip(),
        pace=plan.pace,
        captions=[{"own": one_line(text)} for text in plan.captions] or captions,
        cards=cards,
        stored_state=storage.dump(State()),
        seed=plan.seed or new_seed(),
    )
    index_film(game)
    deck = tuple(card["suit"] for card in cards)
    record(game, [e.FilmCreated(board, plan.house_rules, deck, plan.starter)])
    for player in [*players, *[None] * plan.open_seats]:
        _add_seat(game, player)
    return game


def join(game_id: int, player: Player) -> Seat:
    """Seats a player who followed the invitation link, in a seat kept for that or a new one."""
    with locked(game_id) as game:
        seats = game.seated()
        own = next((seat for seat in seats if seat.player == player), None)
        if own and not own.has_left:
            return own
        if game.state.status is not Status.CASTING:
            raise Problem(_("The film has already begun."))
        return hand_over(game, own, player) if own else _seat_newcomer(game, seats, player)


def invite(game: Game, by: Seat, address: str, seat: int | None = None, language: str = "") -> Seat:
    """Seats an address. Once the film has begun, only a free seat will do (T7).

    The caller holds the film's lock.
    """
    seats, host = game.seated(), game.state.acting_host
    if by.number != host:
        raise Problem(_("Only the host, {who}, can do that.").format(who=Names.of(seats)[host]))
    player = Player.objects.at(address, language or (by.player.language if by.player else "en"))
    _check_invitee(player)
    if own := next((each for each in seats if each.player == player), None):
        if not own.has_left:
            raise Problem(_("{address} has a seat already.").format(address=address))
        seat = own.number
    assert by.player
    invitations.count(by.player, player, address)
    if seat:
        if seat not in game.state.numbers:
            raise Problem(_("There is no seat {number}.").format(number=seat))
        return hand_over(game, seats[seat - 1], player)
    return _seat_newcomer(game, seats, player)


def _seat_newcomer(game: Game, seats: list[Seat], player: Player) -> Seat:
    if kept := next((seat for seat in seats if seat.player is None), None):
        kept.player = player
        kept.save()
        # Their own clock starts with their own invitation.
        kept.waits.all().delete()
        record(game, [])
        return kept
    if quit := next((seat for seat in seats if seat.has_left), None):
        return hand_over(game, quit, player)
    return _add_seat(game, player)


def _add_seat(game: Game, player: Player | None) -> Seat:
    events = _decided(game, c.AddSeat())
    number = len(game.state.seats) + 1
    colour = list(box.COLOURS)[number - 1]
    seat = Seat.objects.create(game=game, player=player, number=number, colour=colour)
    record(game, events)
    return seat


def hand_over(game: Game, old: Seat, player: Player) -> Seat:
    events = _decided(game, c.HandOverSeat(old.number))
    old.left, old.away_until = True, None
    old.save()
    old.notices.all().delete()
    seat = Seat(game=game, player=player, number=old.number, colour=old.colour)
    if game.state.status is not Status.CASTING:
        seat.character, seat.sheet = old.character, old.sheet
    if earlier := game.seats.filter(player=player).last():
        seat.agrees, seat.credit = earlier.agrees, earlier.credit
    seat.save()
    record(game, events)
    notices.notify(seat, Notice.Kind.URGENT, timezone.now())
    return seat


def _decided(game: Game, command: c.Command) -> list[e.Event]:
    events = decide(game.state, command, game.dice)
    if isinstance(events, Refusal):
        raise Problem(explain(events, Names.of(game.seated())))
    return events


def _check_invitee(player: Player) -> None:
    if keys.key_in(player.email) is not None:
        address = settings.MAIL_ADDRESS
        raise Problem(_("{address} is this server's own address.").format(address=address))


def _check(plan: Plan, title: str, players: list[Player]) -> None:
    seats = len(players) + plan.open_seats
    if not title or len(title) > LONGEST_TITLE:
        raise Problem(
            _("A film needs a title of up to {most} characters.").format(most=LONGEST_TITLE)
        )
    if not players or not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise Problem(
            _("A film takes three to six players, and this makes {seats}.").format(seats=seats)
        )
    for player in players:
        _check_invitee(player)
        if players.count(player) > 1:
            raise Problem(_("{address} is there twice.").format(address=player.email))
    if not 1 <= plan.starter <= seats:
        raise Problem(_("There is no seat {number}.").format(number=plan.starter))
    if max(len(plan.setting), len(plan.opening)) > LONGEST_SETTING:
        raise Problem(
            _("The setting and the opening can have {most} characters each.").format(
                most=LONGEST_SETTING
            )
        )
    _check_own_words(plan)


def _check_own_words(plan: Plan) -> None:
    spaces = box.board(plan.board)[0].escape
    if plan.captions and len(plan.captions) != spaces:
        raise Problem(
            _("This board needs {spaces} captions, one a line, and you gave {given}.").format(
                spaces=spaces, given=len(plan.captions)
            )
        )
    cards = [card for suit in plan.cards for card in suit]
    if cards and (min(map(len, plan.cards)) < MOST_PLAYERS or len(cards) > MOST_CARDS):
        raise Problem(
            _("A deck needs at least six cards in each suit, and {most} at most in all.").format(
                most=MOST_CARDS
            )
        )
    if any(len(text) > LONGEST_CAPTION for text in (*plan.captions, *cards)):
        raise Problem(
            _("A caption or card can have {most} characters.").format(most=LONGEST_CAPTION)
        )
