"""What a letter tells a host about their table, and a player about a seat that they lost."""

from dataclasses import replace

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.actions.parting import was_voted_out
from games.audience import table_affairs
from games.audience.cast import has_room
from games.audience.film import Film
from games.audience.labels import adopt_label
from games.audience.lobby import Lobby, Place, Stage
from games.letters.buttons import Buttons
from games.letters.content import Ask
from games.lexicon.verbs import Verb, spell
from games.models import Game, Seat
from games.rules.state import Status
from zombiecinema.accounts.models import Player


class HostsView:
    """It has nothing to say to anyone but the host."""

    def __init__(self, game: Game, film: Film, seat: Seat, buttons: Buttons) -> None:
        self._game, self._film, self._buttons = game, film, buttons
        hosts, self._name = film.member(seat.number).hosts, film.member(seat.number).player
        self._has_replied = bool(seat.player and seat.player.replies)
        self._casting = hosts and film.status is Status.CASTING
        self._playing = hosts and film.status in (Status.PLAYING, Status.PAUSED)
        awaits = self._casting or (hosts and any(member.offered for member in film.members))
        self._lobby = Lobby(game, film, game.seated(), seat) if awaits else None
        self._places = self._lobby.places if self._lobby else []

    def troubles(self) -> list[Ask]:
        """Invitations that did not arrive, and a lack of players, each with its remedy."""
        found = [self._undelivered(p) for p in self._places if p.stage is Stage.UNDELIVERED]
        if self._lobby and (short := self._lobby.shortage):
            remedy = _("Reply {invite}, pass on the link, or call the film off with {cancel}.")
            invite, cancel = spell(Verb.INVITE, _("ADDRESS")), spell(Verb.CANCEL)
            found.append(Ask(short, tips=[remedy.format(invite=invite, cancel=cancel)]))
        return found

    def proposals(self) -> list[Ask]:
        asks = []
        for who, post in self._lobby.proposals if self._lobby else ():
            question = _("{who} proposes another setting.")
            choice = self._buttons.single(adopt_label(post.number), _("It becomes the setting."))
            asks.append(Ask(question.format(who=who), choices=[choice], quote=post.text))
        return asks

    def seats(self, asked: bool) -> list[str]:
        """How each seat stands, and the link. Unasked, only a seat that is lost has its address."""
        if not self._casting:
            return []
        others = (place for place in self._places if not place.member.hosts)
        listed = "; ".join(f"{_called(place, asked)} ({place.state})" for place in others)
        lines = [_("You host this film. The other seats: {seats}.").format(seats=listed)]
        if not (self._name or self._has_replied):
            lines.append(
                _("The others don't know your name yet. We take it from your first reply.")
            )
        if has_room(self._film):
            line = _("Anyone with this link can take a seat: {link}")
            lines.append(line.format(link=self._game.join_url))
        return lines + self._listing()

    def _listing(self) -> list[str]:
        """How the listing stands and who asks for a seat, or else how to list the film."""
        if vacancy := table_affairs.live_vacancy(self._game):
            line = _("{who} asks for a seat: reply {admit} or {turn_away}.")
            return [table_affairs.standing(vacancy)] + [
                line.format(
                    who=asker.name,
                    admit=spell(Verb.ADMIT, asker.name),
                    turn_away=spell(Verb.TURNAWAY, asker.name),
                )
                for asker in table_affairs.askers(vacancy.listing)
            ]
        if not any(place.stage is Stage.KEPT or place.gone for place in self._places):
            return []
        return [_("To find players among strangers, reply {list}.").format(list=spell(Verb.LIST))]

    def commands(self, asked: bool) -> list[str]:
        """How to change the film by mail, since a wish in plain words is only table talk."""
        title, more = spell(Verb.TITLE, _("NEW TITLE")), spell(Verb.HELP)
        if self._casting:
            line = _("To rename the film, reply {title}; to call it off, {cancel}. More: {more}")
            return [line.format(title=title, cancel=spell(Verb.CANCEL), more=more)]
        if self._playing and asked:
            line = _("You host this film. To rename it, reply {title}. More: {more}")
            return [line.format(title=title, more=more)]
        return []

    def _undelivered(self, place: Place) -> Ask:
        seat = place.member.seat
        if self._game.seats.filter(pk=place.row, player__mail=Player.Mail.OFF).exists():
            tip = _("Tell them yourself: they can play on the site. Or reply {remove}.")
            return Ask(
                _("{who} takes no mail from us, and so has no invitation.").format(who=place.name),
                tips=[tip.format(remove=spell(Verb.REMOVE, seat))],
            )
        remedy = _("To correct the address, reply {invite}. To withdraw it, reply {remove}.")
        invite = spell(Verb.INVITE, _("ADDRESS"), _("for"), seat)
        return Ask(
            _("The invitation to {who} was not delivered.").format(who=place.name),
            tips=[remedy.format(invite=invite, remove=spell(Verb.REMOVE, seat))],
        )


def parting_words(seat: Seat, title: str) -> str:
    """Says how they have lost their seat, or nothing if that was their own doing."""
    if was_voted_out(seat):
        line = _(
            "The other players have together removed you from “{title}”. What you wrote stays "
            "part of the film, which is public only if you agree."
        )
        return line.format(title=title)
    lines: dict[str, str] = {
        Seat.Parting.WITHDRAWN: _("Your invitation to “{title}” has been withdrawn."),
        Seat.Parting.REMOVED: _("The host has removed you from “{title}”."),
        Seat.Parting.LEFT_OUT: _(
            "The host began “{title}” early, with those who were ready, so it has no seat for "
            "you. You missed no deadline."
        ),
        Seat.Parting.REPLACED: _(
            "While you were away, the host gave your seat in “{title}” to a newcomer. What you "
            "wrote stays part of the film, and stays yours to edit."
        ),
    }
    return lines.get(seat.parting, "").format(title=title)


def ways_back(seat: Seat) -> list[str]:
    """What someone can do whom the film began without."""
    if seat.number or seat.parting not in ("", Seat.Parting.LEFT_OUT):
        return []
    line = _(
        "If you would still like to play, tell the host: they can offer you a seat that falls "
        "free. Or set up a film of your own: {link}"
    )
    return [line.format(link=settings.SITE_URL + reverse("new_film"))]


def _called(place: Place, with_address: bool) -> str:
    if not (with_address or place.stage in (Stage.UNDELIVERED, Stage.DECLINED)):
        place = replace(place, address="")
    name = place.member.colour_name if place.name == place.numbered else place.name
    return f"{place.member.seat} {name}"
