"""Sets up the sequel to a finished film. Under that film's lock, so that there is only one."""

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.actions import invitations, lobby
from games.actions.indexing import index_film
from games.actions.record import locked, record
from games.audience.sequels import (
    borrowed_words,
    called,
    has_declined,
    living_sequel,
    next_title,
    seat_in,
)
from games.door.problem import Code, Problem
from games.door.subjects import own_subjects
from games.lexicon.text import one_line
from games.models import Game, Seat, Subject
from games.models.tables import PersonalBlock
from games.rules import events as e
from games.rules import storage
from games.rules.state import FEWEST_PLAYERS, State, Status
from zombiecinema.accounts import limits


def set_up(prequel: Game, asker: Seat, title: str) -> list[str]:
    """Makes the sequel unless there is one. Returns what to tell the asker, or raises why not."""
    if sequel := living_sequel(prequel):
        return [_accept(sequel.pk, asker)]
    seats = [seat for seat in prequel.seated() if seat == asker or _stayed(prequel, seat)]
    table = _without_those_kept_apart(seats, asker)
    _count(asker, table)
    # One that was called off makes way.
    Game.objects.filter(prequel=prequel).update(prequel=None)
    sequel = _create(
        prequel, one_line(lobby.clean(title)) or next_title(prequel), _starter(prequel, table)
    )
    new = {old: _seat(sequel, old) for old in table}
    for _kept in range(FEWEST_PLAYERS - len(table)):
        lobby.add_seat(sequel, None)
    Seat.objects.filter(pk=new[asker].pk).update(joined=True)
    if new[asker].number != sequel.state.host:
        record(sequel, [e.HostChanged(new[asker].number)])
    _copy_subjects(prequel, sequel, new)
    return _report(sequel, [seat for seat in table if seat != asker])


def _stayed(game: Game, seat: Seat) -> bool:
    """Whether they still sit at the table, and were not merely offered the seat."""
    offered = game.state.seat(seat.number).offered
    return bool(seat.player and seat.player.is_active) and not (seat.has_left or offered)


def _without_those_kept_apart(seats: list[Seat], asker: Seat) -> list[Seat]:
    """Of two who may not sit together the asker stays, or else the one who set the block."""
    players = [seat.player_id for seat in seats]
    blocks = PersonalBlock.objects.filter(player__in=players, blocked__in=players)
    blocked = set(blocks.values_list("blocked", flat=True))
    table: list[Seat] = []
    for seat in sorted(seats, key=lambda seat: (seat != asker, seat.player_id in blocked)):
        assert seat.player
        if not PersonalBlock.objects.keep_apart(seat.player, [each.player for each in table]):
            table.append(seat)
    return sorted(table, key=lambda seat: seat.number)


def _count(asker: Seat, table: list[Seat]) -> None:
    assert asker.player
    if not limits.FILMS.allows(asker.player.pk):
        raise Problem(_("You can start {most} films a day.").format(most=limits.FILMS.most))
    for seat in table:
        if seat.player and seat != asker:
            invitations.count(asker.player, seat.player, called(seat))


def _starter(prequel: Game, table: list[Seat]) -> int:
    """Returns the new seat of the first player after the one who started last time."""
    began = prequel.events.get(kind="film_began").load()
    assert isinstance(began, e.FilmBegan)
    return next((n for n, seat in enumerate(table, 1) if seat.number > began.starter), 1)


def _create(prequel: Game, title: str, starter: int) -> Game:
    """Creates a film like the prequel, but for its opening, which has been played."""
    # A URL outlasts a change of title, so it takes none from a private film.
    borrowed = title == next_title(prequel) and not prequel.public
    game = Game.objects.create(
        prequel=prequel,
        slug=lobby.new_slug("" if borrowed else title),
        title=title,
        setting=prequel.setting,
        pace=prequel.pace,
        captions=prequel.captions,
        cards=prequel.cards,
        stored_state=storage.dump(State()),
    )
    index_film(game)
    was = prequel.state
    record(game, [e.FilmCreated(was.board, was.house_rules, was.deck, starter)])
    return game


def _seat(sequel: Game, old: Seat) -> Seat:
    seat = lobby.add_seat(sequel, old.player)
    # Nobody has typed their address, so nobody is shown any part of it.
    Seat.objects.filter(pk=seat.pk).update(by_link=True)
    return seat


def _copy_subjects(prequel: Game, sequel: Game, new: dict[Seat, Seat]) -> None:
    """Copies them in their listed order, which tells nothing. Each stays its author's to change."""
    authors = {subject.pk: seat for old, seat in new.items() for subject in own_subjects(old)}
    for old in prequel.subjects.all():
        subject = Subject.objects.create(game=sequel, text=old.text, off_screen=old.off_screen)
        if author := authors.get(old.pk):
            subject.mark = subject.mark_of(author.pk)
            subject.save(update_fields=["mark"])


def _report(sequel: Game, guests: list[Seat]) -> list[str]:
    lines = [_("The sequel “{title}” is set up, and you host it.").format(title=sequel.title)]
    mailed = [seat for seat in guests if seat.player and seat.player.gets_mail]
    if mailed:
        who = get_text_list([called(seat) for seat in mailed], _("and"))
        lines.append(_("We are inviting {who}.").format(who=who))
    for seat in guests:
        if seat not in mailed:
            line = _("A seat is kept for {who}, but they take no mail from us. Please tell them.")
            lines.append(line.format(who=called(seat)))
    if (lacking := FEWEST_PLAYERS - 1 - len(guests)) > 0:
        line = ngettext(
            "It takes {count} more player. Pass on this link: {link}",
            "It takes {count} more players. Pass on this link: {link}",
            lacking,
        )
        lines.append(line.format(count=lacking, link=sequel.join_url))
    if warning := borrowed_words(sequel):
        lines.append(warning)
    return lines


def rejoin(sequel: Game, former: Seat) -> str:
    """Seats someone who had declined, or raises why not. Their invitation comes again."""
    assert former.player
    if sequel.seats.filter(player=former.player).latest("pk").parting:
        raise Problem(_("You no longer have a seat in this film."), code=Code.NO_SEAT)
    seat = lobby.join(sequel.pk, former.player)
    Seat.objects.filter(pk=seat.pk).update(by_link=True)
    return _("You have a seat again. Your invitation comes in a mail of its own.")


def _accept(sequel_id: int, asker: Seat) -> str:
    """Takes a second request as a yes to the invitation, even after a no."""
    assert asker.player
    with locked(sequel_id) as sequel:
        if has_declined(sequel, asker.player_id):
            lobby.join(sequel_id, asker.player)
    with locked(sequel_id) as sequel:
        if not (seat := seat_in(sequel, asker.player_id)):
            raise Problem(_("This film has its sequel already, and you have no seat in it."))
        if sequel.status == Status.CASTING:
            Seat.objects.filter(pk=seat.pk).update(joined=True, by_link=True)
            sequel.edited()
            lobby.find_a_host(sequel)
    line = _("The sequel “{title}” is set up already, and you have a seat in it.")
    return line.format(title=sequel.title)
