"""Creating a film, and seating people at it."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games import box
from games.actions import invitations, notices, parting
from games.actions.indexing import index_film
from games.actions.record import locked, record
from games.audience.masking import masked
from games.door.names import Names
from games.door.problem import Code, Problem
from games.door.refusals import explain
from games.lexicon.text import normalise, one_line
from games.models import Game, Notice, Seat
from games.models.film import LONGEST_SETTING as LONGEST_SETTING
from games.models.film import LONGEST_TITLE, new_seed
from games.models.tables import PersonalBlock
from games.rules import commands as c
from games.rules import events as e
from games.rules import storage
from games.rules.decide import decide
from games.rules.refusals import Refusal
from games.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, HouseRules, State, Status
from zombiecinema.accounts import limits
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys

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
    # For a host who has no name yet.
    host_name: str = ""


@transaction.atomic
def create_film(plan: Plan, limited: bool = False) -> Game:
    """With `limited`, the film and its invitations count against the daily limits."""
    title = one_line(clean(plan.title))
    players = [Player.objects.at(address, plan.language) for address in plan.addresses]
    _check(plan, title, players)
    _check_invitations(plan, players, limited)
    board, captions = box.board(plan.board)
    cards = [
        box.Card(suit=suit, words={"own": one_line(clean(text))})
        for suit, texts in enumerate(plan.cards)
        for text in texts
    ] or box.deck()
    game = Game.objects.create(
        slug=new_slug(title),
        title=title,
        setting=clean(plan.setting),
        opening=clean(plan.opening),
        pace=plan.pace,
        captions=[{"own": one_line(clean(text))} for text in plan.captions] or captions,
        cards=cards,
        stored_state=storage.dump(State()),
        seed=plan.seed or new_seed(),
    )
    index_film(game)
    deck = tuple(card["suit"] for card in cards)
    record(game, [e.FilmCreated(board, plan.house_rules, deck, plan.starter)])
    Player.objects.filter(pk=players[0].pk, name="").update(name=plan.host_name)
    host = add_seat(game, players[0])
    Seat.objects.filter(pk=host.pk).update(joined=True)
    for player, address in zip(players[1:], plan.addresses[1:], strict=True):
        _note_invitation(add_seat(game, player), players[0], address)
    for _kept in range(plan.open_seats):
        add_seat(game, None)
    return game


def clean(words: str) -> str:
    """Returns a new film's words so that they can be stored, and hold no key or webhook."""
    return keys.scrub(normalise(words)).strip()


def new_slug(title: str) -> str:
    return f"{slugify(masked(title))[:40].strip('-_') or 'film'}-{secrets.token_hex(4)}"


def join(game_id: int, player: Player) -> Seat:
    """Seats a player who followed the invitation link, in a seat kept for that or a new one."""
    with locked(game_id) as game:
        find_a_host(game)
        seats = game.seated()
        own = next((seat for seat in seats if seat.player == player), None)
        if own and not own.has_left:
            return own
        if game.state.cancelled:
            raise Problem(_("The film was called off."))
        if game.state.status is not Status.CASTING:
            raise Problem(_("The film has already begun."))
        if was_removed(game, player):
            raise Problem(_("The host has removed you from this film."))
        if is_kept_apart(seats, player):
            raise Problem(_("Every seat is taken"))
        kept = _kept_seat(seats)
        if own:
            seat = hand_over(game, own, player)
        else:
            seat = _fill(game, kept, player) if kept else _seat_newcomer(game, seats, player)
        seat.joined = True
        seat.save(update_fields=["joined"])
        game.edited()
        find_a_host(game)
        return seat


def admit(game: Game, player: Player, vacant: Seat) -> Seat:
    """Seats a stranger from the open tables. The caller holds the film's lock."""
    own = game.seats.current().filter(player=player).first()
    if own is None and vacant.player is None and not vacant.has_left:
        seat = _fill(game, vacant, player)
    else:
        seat = _offer(game, own or vacant, player)
    # In mid-film they are only offered the seat, until they have read the story and made a move.
    Seat.objects.filter(pk=seat.pk).update(by_link=True, joined=game.status == Status.CASTING)
    return seat


def is_kept_apart(seats: Iterable[Seat], player: Player) -> bool:
    """Whether a personal block stands between the player and someone in these seats."""
    others = (seat.player for seat in seats if not seat.has_left)
    return PersonalBlock.objects.keep_apart(player, others)


def was_removed(game: Game, player: Player) -> bool:
    """Whether they were removed, so that only a new invitation lets them back in."""
    latest = game.seats.filter(player=player).order_by("pk").last()
    return latest is not None and latest.parting == Seat.Parting.REMOVED


def invite(
    game: Game,
    by: Seat,
    address: str,
    seat: int | None = None,
    language: str = "",
    replace: bool = False,
) -> Seat:
    """Seats an address: in a seat of its own, or in `seat`, if that is free or unanswered.

    With `replace`, a player who has joined gives way too, until the film begins. The caller holds
    the film's lock.
    """
    seats, host = game.seated(), game.state.acting_host
    if by.number != host:
        raise Problem(_("Only the host, {who}, can do that.").format(who=Names.of(seats)[host]))
    if seat and seat not in game.state.numbers:
        raise Problem(_("There is no seat {number}.").format(number=seat))
    assert by.player
    player = Player.objects.at(address, language or by.player.language)
    _check_invitee(player)
    own = next((each for each in seats if each.player == player), None)
    if own and not own.has_left:
        raise Problem(_("{address} has a seat already.").format(address=address))
    if any(map(parting.was_voted_out, game.seats.filter(player=player))):
        raise Problem(_("The table has removed {address} from this film.").format(address=address))
    invitations.count(by.player, player, address)
    # Just where the invitee's limit refuses, or the order of refusals would tell the two apart.
    if is_kept_apart((each for each in seats if own or each.number != seat), player):
        raise invitations.refusal(address)
    if old := seats[seat - 1] if seat else None:
        new = _take_over(game, by, old, player, own, replace)
    elif own:
        new = _offer(game, own, player)
    else:
        new = _seat_newcomer(game, seats, player)
    _note_invitation(new, by.player, address)
    return new


def find_a_host(game: Game) -> None:
    """Passes on a film whose host left before it began, to the next player who has joined."""
    state = game.state
    if state.status is not Status.CASTING or not state.seat(state.host).quit:
        return
    seats = game.seated()
    able = (n for n in state.clockwise(state.host) if seats[n - 1].joined and n in state.present)
    heir = state.acting_host if state.acting_host in state.present else next(able, None)
    if heir:
        record(game, [e.HostChanged(heir)])


def _note_invitation(seat: Seat, by: Player, address: str) -> None:
    seat.invited_as, seat.invited_by = address, by
    seat.save(update_fields=["invited_as", "invited_by"])


def _take_over(
    game: Game, by: Seat, old: Seat, player: Player, own: Seat | None, replace: bool
) -> Seat:
    """Gives a named seat to an invitee. One who sat at this table before goes back to `own`."""
    state = game.state
    unanswered = (
        not old.joined if state.status is Status.CASTING else state.seat(old.number).offered
    )
    if old.has_left or not (replace or unanswered):
        return _offer(game, own or old, player)
    if old.player is None and not own:
        return _fill(game, old, player)
    if own:
        new = _offer(game, own, player)
        record(game, _decided(game, c.Remove(by.number, old.number)), by)
    else:
        events = _decided(game, c.Remove(by.number, old.number, refill=True))
        new = _reseat(game, old, player, events, by)
    parting.remove(game, old)
    return new


def _kept_seat(seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if seat.player is None and not seat.has_left), None)


def _seat_newcomer(game: Game, seats: list[Seat], player: Player) -> Seat:
    """Finds a seat that was given up, or adds one. Only at a full table does it take a kept one."""
    if quit := next((seat for seat in seats if seat.has_left), None):
        return _offer(game, quit, player)
    if len(seats) == MOST_PLAYERS and (kept := _kept_seat(seats)):
        return _fill(game, kept, player)
    return add_seat(game, player)


def _fill(game: Game, kept: Seat, player: Player) -> Seat:
    kept.player = player
    kept.save()
    # Their own clock starts with their own invitation.
    kept.waits.all().delete()
    record(game, [])
    return kept


def _offer(game: Game, old: Seat, player: Player) -> Seat:
    """Offers a free seat. The hosting does not go with it, and whoever held it is told."""
    state, was_held = game.state, not old.has_left
    events = _decided(game, c.HandOverSeat(old.number, offered=True))
    if old.number == state.host != state.acting_host:
        events.insert(0, e.HostChanged(state.acting_host))
    new = _reseat(game, old, player, events)
    if was_held:
        parting.see_off(old, Seat.Parting.REPLACED if old.joined else Seat.Parting.WITHDRAWN)
    return new


def add_seat(game: Game, player: Player | None) -> Seat:
    events = _decided(game, c.AddSeat())
    number = len(game.state.seats) + 1
    colour = list(box.COLOURS)[number - 1]
    seat = Seat.objects.create(game=game, player=player, number=number, colour=colour)
    record(game, events)
    return seat


def hand_over(game: Game, old: Seat, player: Player) -> Seat:
    """Gives a free seat to a player who wants it."""
    seat = _reseat(game, old, player, _decided(game, c.HandOverSeat(old.number)))
    Seat.objects.filter(pk=seat.pk).update(joined=True)
    return seat


def _reseat(
    game: Game, old: Seat, player: Player, events: list[e.Event], mover: Seat | None = None
) -> Seat:
    old.left, old.away_until = True, None
    old.save()
    # Someone who was removed a moment ago has yet to be told.
    if not old.parting:
        old.notices.all().delete()
    seat = Seat(game=game, player=player, number=old.number, colour=old.colour)
    if game.state.status is not Status.CASTING:
        seat.character, seat.sheet = old.character, old.sheet
    if earlier := game.seats.filter(player=player).last():
        seat.agrees, seat.credit = earlier.agrees, earlier.credit
    seat.save()
    record(game, events, mover)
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
        problem = _("A film takes three to six players, and this makes {seats}.")
        remedy = _("Invite more, or keep seats for the link.") if seats < FEWEST_PLAYERS else ""
        raise Problem(f"{problem.format(seats=seats)} {remedy}".strip())
    for place, (player, address) in enumerate(zip(players, plan.addresses, strict=True)):
        _check_invitee(player)
        if player in players[:place]:
            raise Problem(_("{address} is there twice.").format(address=address))
    if not 1 <= plan.starter <= seats:
        raise Problem(_("There is no seat {number}.").format(number=plan.starter))
    if max(len(plan.setting), len(plan.opening)) > LONGEST_SETTING:
        raise Problem(
            _("The setting and the opening can have {most} characters each.").format(
                most=LONGEST_SETTING
            )
        )
    _check_own_words(plan)


def _check_invitations(plan: Plan, players: list[Player], limited: bool) -> None:
    host = players[0]
    if limited and not limits.FILMS.allows(host.pk):
        problem = _("You can start {most} films a day.")
        raise Problem(problem.format(most=limits.FILMS.most), code=Code.TOO_FAST)
    for place, player in enumerate(players[1:], 1):
        if limited:
            invitations.count(host, player, plan.addresses[place])
        # Just where the invitee's limit refuses, as in `invite`.
        if PersonalBlock.objects.keep_apart(player, players[:place]):
            raise invitations.refusal(plan.addresses[place])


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
