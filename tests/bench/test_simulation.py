import math
from datetime import timedelta
from statistics import median

import pytest

from games import box
from games.audience.length import about, expected_length
from tests.bench.simulation import Film


@pytest.mark.parametrize("orders", [False, True])
def test_films_reach_their_credits_though_one_of_five_vanishes(orders):
    films = [Film(seed, orders=orders).play() for seed in range(10)]
    assert all(film.state.status == "finished" for film in films)
    assert any(film.state.seat(film.vanisher).away for film in films)


@pytest.mark.parametrize("only_with_posts", [False, True])
def test_moves_given_ahead_shorten_films_though_one_of_five_vanishes(only_with_posts):
    def days(ahead):
        films = (Film(seed, ahead=ahead, only_with_posts=only_with_posts) for seed in range(8))
        return sum(film.play().days for film in films)

    assert days(1) < 0.9 * days(0)


def test_the_length_that_players_are_shown_is_still_what_the_simulation_gives():
    days = median(Film(seed, 3, "short", vanishing=False).play().days for seed in range(40))
    assert box.lengths()["short"]["3"][3] == math.ceil(days * 24)


def test_the_same_seed_plays_the_same_film():
    assert Film(7).play().now == Film(7).play().now


def test_the_expected_length_is_the_simulated_one_and_grows_with_the_pace():
    paces = [timedelta(hours=hours) for hours in (0.01, 1, 12, 24, 48, 336)]
    lengths = [expected_length("standard", 4, pace) for pace in paces]
    assert lengths == sorted(lengths)
    assert lengths[3] == timedelta(hours=box.lengths()["standard"]["4"][3])


def test_the_invitation_says_how_long_the_film_will_take(invite):
    length = about(expected_length("short", 3, timedelta(hours=24)))
    assert f"A film for 3 takes {length}." in invite(board="short").read(2)
