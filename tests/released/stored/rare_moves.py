"""The events that no other frozen film has."""

from games.rules.state import HouseRules
from tests.cast import PROSE
from tests.released.films import Film
from tests.table import sweep


def store(clock):
    film = Film.start(clock, "rare", 4)
    film.play(1, "/draw")
    film.play(1, f"/discard {film.state.seat(1).cards[-1] + 1}")
    for seat, other in ((1, 2), (2, 1), (3, 1)):
        film.play(seat, f"/trade {film.state.seat(seat).cards[0] + 1} with {other}")
    film.play(1, "/keep")
    sweep()
    film.cast().frame(1, "/peril Bob")
    film.play(2, "/refuse")
    film.play(1, f"/frame The Diner\n/with me Bob Zoë\n/peril Bob\n{PROSE}")
    film.play(2, "/consent")
    film.play(4, "/enter")
    film.play(3, f"/story\n{PROSE}")
    film.play(2, f"/xcard {film.state.posts}")
    film.play(3, f"/rewrite\n{PROSE} Again.")
    film.play(3, "/extend")
    film.play(3, "/pause")
    film.play(3, "/resume")
    film.play(3, "/away")
    film.play(3, f"/story\n{PROSE} And again.")
    film.play(1, f"/object {film.state.posts}")
    film.play(2, f"/veto {film.state.posts} 3")
    film.play(1, "/challenge 2\nWho gets the keys?")
    film.play(2, "/backdown")

    film = Film.start(clock, "strict", house_rules=HouseRules(backing_down_loses=True))
    framing = film.cast().frame().state.posts
    film.play(1, f"/ooc {framing}")
    film.play(1, f"/narrate {framing}\n{PROSE}")
    film.play(3, f"/story\n{PROSE} Again.")
    film.play(2, f"/xcard {film.state.posts}")
    film.play(3, "/away")
    film.play(3, "/resume")
    film.play(1, "/challenge 2\nWho gets the keys?")
    film.play(2, "/backdown")
    film.play(1, f"/narrate\n{PROSE}")
    film.play(2, f"/frame The Roof\n{PROSE}")
    film.play(1, "/sacrifice for Bob")
    sweep()


def check(clock, kept):
    """Replaying and playing on, as for every film, is all that these need."""
