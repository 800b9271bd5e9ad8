"""How things stood at an earlier event, so that its caption names the right people."""

from functools import cached_property

from games.box import COLOURS
from games.models import Game, Seat
from games.rules import events as e


class Past:
    """Events go by their number. It reads nothing until it is asked."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def holder(self, seat: int, event: int) -> Seat:
        """Returns the row that held the seat just after the event. Each hand-over makes a row."""
        rows = [row for row in self._rows if row.number == seat]
        since = sum(data["seat"] == seat for data in self._after(event, "seat_handed_over"))
        return rows[min(since, len(rows) - 1)]

    def player(self, seat: int, event: int) -> str:
        """Returns that holder's own name, or else their colour."""
        row = self.holder(seat, event)
        return (row.player and row.player.name) or str(COLOURS[row.colour])

    def changed_again(self, part: str, event: int) -> bool:
        return any(data["part"] == part for data in self._after(event, "premise_changed"))

    def challenge(self, event: int) -> e.Challenged:
        """Returns the challenge that began the conflict to which the event belongs."""
        return next(each for number, each in self._challenges if number < event)

    def _after(self, event: int, kind: str) -> list[dict[str, object]]:
        return [data for number, each, data in self._changes if number > event and each == kind]

    @cached_property
    def _rows(self) -> list[Seat]:
        return list(self._game.seats.select_related("player").order_by("-pk"))

    @cached_property
    def _challenges(self) -> list[tuple[int, e.Challenged]]:
        rows = self._game.events.filter(kind="challenged").order_by("-number")
        return [(row.number, each) for row in rows if isinstance(each := row.load(), e.Challenged)]

    @cached_property
    def _changes(self) -> list[tuple[int, str, dict[str, object]]]:
        changes = self._game.events.filter(kind__in=["seat_handed_over", "premise_changed"])
        return list(changes.values_list("number", "kind", "data"))
