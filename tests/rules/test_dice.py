import hashlib
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from games.rules import commands as c
from games.rules import conflict
from games.rules import events as e
from games.rules.dice import SeededDice, odds
from games.rules.state import Side
from games.rules.storage import dump
from games.rules.table import Table
from tests.rules.film import Film, LoadedDice, ally, stay_out, support

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
SEED = bytes(range(32))
# Percent to win, tie and lose, by the number of dice on each side.
ODDS = {
    (1, 1): ["41.67", "16.67", "41.67"],
    (2, 1): ["57.87", "16.67", "25.46"],
    (2, 2): ["38.97", "22.07", "38.97"],
    (3, 2): ["47.16", "24.77", "28.07"],
    (3, 3): ["35.23", "29.54", "35.23"],
}


def hmac_by_rfc_2104(key, message):
    inner, outer = (bytes(byte ^ pad for byte in key.ljust(64, b"\0")) for pad in (0x36, 0x5C))
    return hashlib.sha256(outer + hashlib.sha256(inner + message).digest()).digest()


def test_dice_show_the_first_fair_byte_of_the_hmac_of_roll_and_seat():
    skipped = 0
    for roll, seat in product(range(1, 201), range(1, 7)):
        digest = hmac_by_rfc_2104(SEED, b"%d:%d" % (roll, seat))
        skipped += digest[0] >= 252
        fair = digest.lstrip(bytes([252, 253, 254, 255]))
        assert SeededDice(SEED).die(roll, seat) == fair[0] % 6 + 1
    assert skipped


def test_dice_are_committed_to_by_the_sha256_of_the_seed():
    sha256_of_32_zero_bytes = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    assert SeededDice(bytes(32)).commitment == sha256_of_32_zero_bytes


def test_dice_keep_their_seed_out_of_logs():
    assert repr(SeededDice(SEED)) == repr(SeededDice(bytes(32)))


class Verdicts(Table):
    """Notes events without applying them, so that one table serves for every throw."""

    def record(self, event):
        self.events.append(event)


@pytest.mark.parametrize(("ours", "theirs"), ODDS)
def test_r17_every_possible_throw_gives_the_published_odds(ours, theirs):
    sides = [ally(3, 1), support(4, 2), support(5, 1), ally(6, 2)][: ours + theirs - 2]
    state = Film(6).challenge().play(*sides).state
    winners = Counter()
    for faces in product(range(1, 7), repeat=ours + theirs):
        table = Verdicts(state, LoadedDice(*faces))
        conflict.roll(table, state.conflict)
        winners[table.events[0].winner] += 1
    outcomes = Side.CHALLENGER, None, Side.CHALLENGED
    chances = tuple(Fraction(winners[outcome], winners.total()) for outcome in outcomes)
    percent = [f"{float(chance) * 100:.2f}" for chance in chances]
    assert percent == ODDS[ours, theirs]
    assert odds(ours, theirs) == chances
    assert f"| {ours} | {theirs} | {' | '.join(percent)} |" in PAGE


def test_dice_of_a_film_pass_the_check_in_the_docs_unless_altered():
    film = Film(4)
    film.dice = SeededDice(SEED)
    for _ in range(3):
        film.challenge().play(c.Accept(2), support(3, 1), stay_out(4))
        film.play(*map(c.Narrate, film.owing("narrate")))
    export = {
        "dice": {"seed": SEED.hex(), "commitment": film.dice.commitment},
        "rolls": [dump(roll) for roll in film.all(e.Rolled)],
    }
    snippet = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], snippet)

    assert [roll["number"] for roll in export["rolls"]] == [1, 2, 3]
    snippet["check"](export)
    die = export["rolls"][2]["dice"][2]
    die["value"] = 7 - die["value"]
    with pytest.raises(AssertionError):
        snippet["check"](export)
