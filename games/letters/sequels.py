"""What letters say of a sequel: the button that asks for one, and its invitation."""

from dataclasses import replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.audience.sequels import called, has_declined, living_sequel, seat_in
from games.door.sequels import casualty_of, obstacle, seat_in_prequel, stays_dead, survivor_of
from games.language.labels import Label
from games.language.sequels import sequel_label, survivor_label
from games.letters import final_cut, preview
from games.letters.buttons import Buttons
from games.letters.content import Ask, Content
from games.lexicon.verbs import Verb, spell
from games.models import Game, Seat
from games.rules import events as e


def add_sequel(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    """Offers a sequel with the finished film and on request, or fits a sequel's invitation."""
    if game.finished_at:
        _offer(content, buttons, game, seat)
    elif content.sample and (before := seat_in_prequel(game, seat.player_id)):
        _greet(content, game, seat, before.game)
        _offer_survivor(content, buttons, game, seat)


def add_way_back(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    """Tells someone who has declined a sequel that they can still change their mind."""
    if content.receipt and game.prequel_id and has_declined(game, seat.player_id):
        effect = _("Until the film begins, you can change your mind.")
        back = buttons.single(Label(_("Count me in"), spell(Verb.SEQUEL)), effect, declines=True)
        content.standing = [*content.standing, Ask("", choices=[back])]


def _offer(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    is_last = any(isinstance(entry.event, e.FilmFinished) for entry in content.entries)
    receipt = content.receipt
    went_through = receipt and not (receipt.problem or receipt.question)
    if not (is_last or went_through) or obstacle(game, game.state):
        return
    confirms = bool(receipt and receipt.understood) and not is_last
    sequel = living_sequel(game)
    own = seat_in(sequel, seat.player_id) if sequel else None
    if sequel and own and not confirms:
        line = _("The sequel is “{title}”:").format(title=sequel.title)
        content.standing = [*content.standing, Ask(line, url=sequel.url)]
    elif sequel and own and own.joined and not own.sheet_id:
        _point_onward(content, seat, sequel)
    elif not (sequel or confirms):
        effect = _(
            "We invite this table to a new film, with the same pace and rules. Survivors may "
            "return, and anyone can decline."
        )
        # No question, since a bare yes to this mail lets anyone read the film.
        again = buttons.single(sequel_label(), effect, declines=True)
        content.standing = [*content.standing, Ask("", choices=[again])]


def _point_onward(content: Content, seat: Seat, sequel: Game) -> None:
    """Keeps a receipt in the old film's thread from drawing the reply that the sequel awaits."""
    line = _("“{title}” has mails of its own. To cast your character, reply to its invitation.")
    lead = _("Or in a browser:")
    content.standing = [Ask(line.format(title=sequel.title), lead, url=sequel.url)]
    content.preview = preview.no_move(_("look out for the sequel's invitation."))
    if final_cut.leave_publishing_out(content, seat):
        content.other_news = content.publishing


def _greet(content: Content, game: Game, seat: Seat, prequel: Game) -> None:
    """Says whose sequel this is, to someone who needs no lessons."""
    if not content.greeting:
        return
    seats = game.seated()
    host = seats[game.state.acting_host - 1]
    heading = _("Welcome to “{title}”, the sequel to “{prequel}”.")
    if host != seat:
        heading = _("{host} invites you to “{title}”, the sequel to “{prequel}”.")
        content.preview = preview.your_move(_("will you play in the sequel?"))
    names = {each.player_id: called(each) for each in prequel.seated()}
    who = names.get(host.player_id) or called(host)
    lines = [heading.format(host=capfirst(who), title=game.title, prequel=prequel.title)]
    if others := [names[each.player_id] for each in seats if each.player_id in names]:
        lines.append(_("At the table: {who}.").format(who=", ".join(others)))
    lines.append(" ".join(content.film.terms))
    if seat.number == game.state.marker:
        lines.append(_("This time you have the first turn."))
    if casualty := casualty_of(game, seat.player_id):
        lines.append(stays_dead(casualty))
    content.greeting, content.lessons = lines, []
    # The heading says who hosts.
    content.entries = [x for x in content.entries if not isinstance(x.event, e.HostChanged)]


def _offer_survivor(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    if not (content.asks and (returning := survivor_of(game, seat.player_id))):
        return
    effect = _("{name} escaped last time, and can be your character again.")
    back = buttons.single(survivor_label(returning), effect.format(name=returning.name))
    content.asks = [
        replace(ask, choices=[ask.choices[0], back, *ask.choices[1:]]) if _casts(ask) else ask
        for ask in content.asks
    ]


def _casts(ask: Ask) -> bool:
    return any(link.command == spell(Verb.CHARACTER) for c in ask.choices for link in c.links)
