"""R3–R6: seats, cards and characters, up to the first turn."""

from games.rules import commands as c
from games.rules import events as e
from games.rules.refusals import Reason, require
from games.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Kind, State
from games.rules.table import Table


def add_seat(table: Table, command: c.AddSeat) -> None:
    table.require_casting()
    require(len(table.state.seats) < MOST_PLAYERS, Reason.TABLE_FULL)
    table.record(e.SeatAdded(len(table.state.seats) + 1))
    deal(table, len(table.state.seats))


def deal(table: Table, seat: int) -> None:
    for suit in sorted(set(table.state.deck)):
        if pile := _pile(table.state, suit):
            _draw_from(table, seat, pile)


def draw(table: Table, move: c.Draw) -> None:
    _require_uncast(table, move.seat)
    pile = _pile(table.state, move.suit)
    require(pile, Reason.NO_CARDS_LEFT)
    _draw_from(table, move.seat, pile)


def discard(table: Table, move: c.Discard) -> None:
    _require_card(table, move.seat, move.card)
    table.record(e.CardDiscarded(move.seat, move.card))


def trade(table: Table, move: c.Trade) -> None:
    """Offers a card, and trades it if the partner has made an offer in return."""
    _require_card(table, move.seat, move.card)
    table.require_seat(move.partner)
    require(move.partner != move.seat, Reason.YOURSELF)
    require(not table.state.seat(move.partner).quit, Reason.HAS_QUIT, move.partner)
    _require_uncast(table, move.partner)
    for offer in table.state.offers:
        if (offer.seat, offer.to) == (move.partner, move.seat):
            table.record(e.CardsTraded(move.seat, move.card, move.partner, offer.card))
            return
    table.record(e.CardOffered(move.seat, move.card, move.partner))


def refuse_offer(table: Table, move: c.RefuseOffer) -> None:
    pairs = [(offer.seat, offer.to) for offer in table.state.offers]
    require((move.partner, move.seat) in pairs, Reason.NO_OFFER)
    table.record(e.OfferRefused(move.seat, move.partner))


def cast(table: Table, move: c.Cast) -> None:
    """Casts a character. Until the film begins, casting again replaces it."""
    table.require_casting()
    table.post(move.seat, Kind.CHARACTER)
    table.record(e.CharacterCast(move.seat))


def begin_now(table: Table, move: c.Begin) -> None:
    table.require_casting()
    table.require_host(move.seat)
    require(table.state.seat(move.seat).cast, Reason.CAST_FIRST)
    begin(table)


def everyone_has_cast(state: State) -> bool:
    return enough_have_cast(state) and all(seat.cast or seat.quit for seat in state.seats)


def enough_have_cast(state: State) -> bool:
    return sum(seat.cast for seat in state.seats) >= FEWEST_PLAYERS


def begin(table: Table) -> None:
    state = table.state
    require(enough_have_cast(state), Reason.TOO_FEW_CAST)
    kept = tuple(seat.number for seat in state.seats if seat.cast)

    def heir(seat: int) -> int:
        return kept.index(next(n for n in state.clockwise(seat) if n in kept)) + 1

    starter = heir(state.marker)
    table.record(e.FilmBegan(kept, heir(state.host), starter))
    table.record(e.TurnBegan(starter, 1, advance_due=state.house_rules.opening_advance))


def _require_uncast(table: Table, seat: int) -> None:
    table.require_casting()
    require(not table.state.seat(seat).cast, Reason.HAS_CAST, seat)


def _require_card(table: Table, seat: int, card: int) -> None:
    _require_uncast(table, seat)
    require(card in table.state.seat(seat).cards, Reason.NOT_YOUR_CARD)


def _pile(state: State, suit: int | None) -> list[int]:
    held = {card for seat in state.seats for card in seat.cards}
    return [card for card, its in enumerate(state.deck) if card not in held and suit in (None, its)]


def _draw_from(table: Table, seat: int, pile: list[int]) -> None:
    table.record(e.CardDrawn(seat, pile[table.dice.pick(table.state.draws + 1, len(pile))]))
