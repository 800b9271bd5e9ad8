"""What a letter says of the film's or its reader's standing, where that is no question."""

from dataclasses import replace
from datetime import datetime, tzinfo

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.audience.seat import SeatView
from games.letters.buttons import Buttons
from games.letters.content import Ask, Choice
from games.lexicon.times import show_time
from games.models import Game, Seat
from games.rules import commands as c
from games.rules.state import Status


class Standing:
    def __init__(self, game: Game, film: Film, seat: Seat, view: SeatView, buttons: Buttons):
        assert seat.player
        self._game, self._film, self._seat, self._view = game, film, seat, view
        self._buttons = buttons
        self._zone: tzinfo = seat.player.zone

    def notice(self, book_attached: bool, just_doomed: bool) -> Ask | None:
        """The one thing to say first: finished, paused, away, newly seated or doomed."""
        film, member = self._film, self._view.member
        if film.cancelled:
            return Ask(_("“{title}” has been called off.").format(title=film.title))
        if film.status is Status.FINISHED:
            return self._finished(book_attached)
        if film.status is Status.PAUSED:
            line = _("The film is paused, and no clock runs. Anyone can resume it.")
            return Ask(line, self._until(film.resume_at), self._choices(c.Resume))
        if member.away:
            line = _("You are marked as away, so nobody is waiting for you. No harm done.")
            tip = _("Any reply to this mail brings you back. To give up your seat, reply “Quit”.")
            return Ask(line, self._until(member.away_until), self._choices(c.Resume), [tip])
        if self.takes_over:
            line = _("You are offered the part of {who} in “{title}”. The story so far is below.")
            tip = _("Reply to join in, or say “Quit” to decline.")
            return Ask(line.format(who=member.name, title=film.title), tips=[tip])
        if just_doomed and (helpers := self.rescuers):
            line = _(
                "We have asked {who} to give up a step for you. If nobody does, your character "
                "dies, and you play on without one."
            )
            tip = line.format(who=film.names.listed(helpers))
            return Ask(_("You can still be saved."), tips=[tip])
        return None

    def open_moves(self) -> Ask | None:
        """What someone of whom nothing is asked may want to do all the same."""
        meanwhile = _("The scene is still open. If you like, just reply to add to it.")
        choices = [replace(x, effect=meanwhile, declines=True) for x in self._choices(c.Tell)]
        choices += self._choices(c.Begin)
        return Ask("", choices=choices) if choices else None

    def trades(self) -> list[Ask]:
        """The cards that others offer them, each with what they could give for it."""
        return [
            Ask(card.question, "", [self._buttons.choice(offer) for offer in card.offers])
            for card in self._view.card_offers
        ]

    @property
    def takes_over(self) -> bool:
        """Whether this is the first letter to someone who is offered a seat in mid-film."""
        first = self._film.status is Status.PLAYING and not self._seat.first_message_id
        return first and self._game.seats.filter(number=self._seat.number, left=True).exists()

    @property
    def rescuers(self) -> set[int]:
        rescues = self._game.state.rescues
        return {helper for helper, doomed in rescues if doomed == self._seat.number}

    def _finished(self, book_attached: bool) -> Ask:
        tips = [_("It is attached too, as a book that you can keep.")] * book_attached
        if self._game.public:
            line = _("The film is finished, and anyone can read it:")
            return Ask(line, tips=tips, url=self._game.public_url)
        line = _("The film is finished. Read it as a story:")
        return Ask(line, tips=tips, url=f"{self._film.url}story/")

    def _choices(self, move: type[c.Move]) -> list[Choice]:
        return [self._buttons.choice(offer, move is c.Tell) for offer in self._view.offers_of(move)]

    def _until(self, when: datetime | None) -> str:
        return _("Until {time}.").format(time=show_time(when, self._zone)) if when else ""
