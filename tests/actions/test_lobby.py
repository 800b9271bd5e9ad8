import pytest

from games.actions import lobby
from games.audience.film import Film
from games.door.problem import Problem
from games.models import Game
from games.rules.state import HouseRules
from tests.mails import owes
from tests.table import ADDRESSES, sweep
from zombiecinema.accounts.models import Player


def join(table, seat):
    lobby.join(table.pk, Player.objects.at(ADDRESSES[seat - 1]))
    sweep()


@pytest.mark.parametrize(
    ("plan", "problem"),
    [
        ({"title": " \n"}, "needs a title"),
        ({"addresses": ADDRESSES[:2]}, "three to six"),
        ({"open_seats": 4}, "three to six"),
        ({"addresses": [*ADDRESSES[:2], ADDRESSES[0]]}, "twice"),
        ({"addresses": [*ADDRESSES[:2], "play@localhost"]}, "own address"),
        ({"starter": 4}, "no seat 4"),
        ({"captions": ["Dusk"]}, "9 captions"),
        ({"cards": [["One"], ["Two"], ["Three"]]}, "six cards"),
    ],
)
def test_a_bad_plan_is_refused_and_leaves_nothing(invite, plan, problem):
    with pytest.raises(Problem, match=problem):
        invite(**plan)
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_seats_kept_for_the_link_hold_the_film_until_they_are_cast(invite):
    table = invite(3, open_seats=1).cast()
    assert table.state.status == "casting"
    table.wait(20)
    join(table, 4)
    assert owes(table.last(4)) == {"cast"}
    table.wait(20)
    table.cast(4)
    assert len(table.state.seats) == 4
    assert table.state.status == "playing"


def test_the_link_closes_when_the_film_begins(table):
    with pytest.raises(Problem, match="already begun"):
        join(table, 4)


def test_following_the_link_twice_takes_one_seat(invite):
    table = invite()
    join(table, 4)
    join(table, 4)
    assert len(table.state.seats) == 4


def test_r5_the_host_picks_who_starts_and_may_begin_early(invite):
    table = invite(4, starter=3).cast(1, 2, 3)
    assert "Only the host" in table.reply(2, "/begin")
    table.reply(1, "/begin")
    assert table.waits == {(3, "frame")}


def test_a_host_can_type_in_their_own_box(invite):
    table = invite(
        board="short",
        captions=[f"Our space {n}" for n in range(6)],
        cards=[[f"Our card {suit}{n}" for n in range(6)] for suit in "abc"],
        house_rules=HouseRules(opening_advance=True),
    )
    assert table.read(1).count("* Our card") == 3
    assert "Our space 1" in table.cast().read(1)
    assert table.export["board"]["escape"] == 6


def test_the_character_of_someone_who_backed_out_is_in_nobody_elses_seat(invite):
    table = invite(5).cast(3, 2)
    table.reply(2, "/quit yes")
    join(table, 6)
    table.cast(1, 4).reply(1, "/begin")
    posts = [(post["seat"], post["status"]) for post in table.export["posts"]]
    assert posts == [(2, "standing"), (None, "withdrawn"), (1, "standing"), (3, "standing")]


def test_a_film_that_begins_while_it_is_being_read_is_shown_as_begun(invite):
    table = invite(4).cast(1, 3, 4)
    stale = table.game
    table.reply(1, "/begin")
    assert [member.name for member in Film(stale).members] == ["Ruth Okafor", "Zoë", "Father Dunne"]
