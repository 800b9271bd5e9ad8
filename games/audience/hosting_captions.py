"""Captions for arranging a film. Players do that, so these name no character."""

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.lexicon.text import one_line
from games.rules import events as e
from games.rules.state import Premise


def of_hosting(film: Film, event: e.Event, number: int) -> str:
    """Returns the caption of the event with this number, or nothing if it is of another kind."""

    def by(seat: int, line: str, **values: object) -> str:
        return line.format(who=film.past.player(seat, number), **values)

    match event:
        case e.PremiseChanged(seat, part) if film.past.changed_again(part, number):
            earlier = {
                Premise.TITLE: _("{who} changed the title."),
                Premise.SETTING: _("{who} changed the setting."),
                Premise.OPENING: _("{who} changed the opening."),
            }
            return by(seat, earlier[part])
        case e.PremiseChanged(seat, Premise.TITLE):
            return by(seat, _("{who} changed the title. It is now “{words}”."), words=film.title)
        case e.PremiseChanged(seat, Premise.SETTING):
            line = _("{who} changed the setting. It is now: {words}")
            return by(seat, line, words=one_line(film.setting))
        case e.PremiseChanged(seat) if film.opening:
            line = _("{who} changed the opening. It is now: {words}")
            return by(seat, line, words=one_line(film.opening))
        case e.PremiseChanged(seat):
            return by(seat, _("{who} changed the opening. There is none now."))
        case e.SettingProposed(seat, post):
            return by(seat, _("{who} proposes post {post} as the setting."), post=post)
        case e.StarterChosen(starter=starter):
            return by(starter, _("{who} has the first turn."))
        case e.Removed(seat):
            row = film.past.holder(seat, number)
            if row.player is None:
                return _("The host has cleared seat {number}.").format(number=seat)
            if row.joined:
                return by(seat, _("The host has removed {who}."))
            return _("The host has withdrawn an earlier invitation.")
        case e.HostChanged(seat):
            return by(seat, _("{who} hosts the film from now on."))
        case e.Cancelled(seat):
            return by(seat, _("{who} has called the film off."))
        case e.Quitted(seat) if not film.began_at_event:
            return by(seat, _("{who} has left the film."))
        case e.SeatHandedOver(seat, returning=False) if not film.began_at_event:
            return by(seat, _("Seat {number} goes to {who}."), number=seat)
    return ""
