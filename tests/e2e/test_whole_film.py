import hashlib
import hmac
from collections import Counter

import pytest

from tests.e2e.players import Awkward, Player, Silent, play_to_the_end
from tests.e2e.site import SEED, Relay, Site
from tests.mails import text_of
from tests.table import ADDRESSES


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


def assert_no_word_is_lost(film, players):
    told = Counter(post["text"] for post in film["posts"])
    for player in players:
        assert {text: told[text] for text in player.written} == dict.fromkeys(player.written, 1)


@pytest.mark.quick
def test_three_friends_play_a_whole_film_by_mail_though_one_is_awkward(tmp_path, relay):
    players = [awkward := Awkward(1), Player(2), Player(3)]
    with Site(tmp_path, EMAIL_URL=relay.url) as site:
        slug = site.newgame(*ADDRESSES[:3], flags=["--board", "short"], seed=SEED)
        play_to_the_end(site, relay, players)
        film = site.export(slug)
        story = site.manage("export", slug, "--format", "md").stdout

    assert film["status"] == "finished"
    assert all(seat["fate"] for seat in film["seats"])
    assert_no_word_is_lost(film, players)
    assert all(text in story for player in players for text in player.written)

    talk = [post["text"] for post in film["posts"] if post["kind"] == "ooc"]
    receipts = "".join(text_of(mail) for mail in relay.to(awkward.address))
    assert awkward.chatter
    assert all(words in talk or f"| {words}" in receipts for words in awkward.chatter)
    assert "on the train" not in story

    seed = bytes.fromhex(film["dice"]["seed"])
    assert hashlib.sha256(seed).hexdigest() == film["dice"]["commitment"]
    assert film["rolls"]
    for roll in film["rolls"]:
        for die in roll["dice"]:
            digest = hmac.digest(seed, f"{roll['number']}:{die['seat']}".encode(), "sha256")
            assert die["value"] == next(byte for byte in digest if byte < 252) % 6 + 1

    assert len({mail["Reply-To"] for mail in relay.mails}) == len(relay.mails)
    assert "Traceback" not in site.output


def test_a_film_reaches_its_credits_though_one_of_four_goes_silent(tmp_path, relay):
    players = [Player(1), Player(2), Player(3), Silent(4)]
    with Site(tmp_path, EMAIL_URL=relay.url) as site:
        slug = site.newgame(*ADDRESSES[:4], pace="8s", flags=["--board", "short"], seed=SEED)
        play_to_the_end(site, relay, players)
        film = site.export(slug)

    assert film["status"] == "finished"
    assert (4, "exit") in [
        (post["seat"], post["kind"]) for post in film["posts"] if post["automatic"]
    ]
    to_the_silent = [text_of(mail) for mail in relay.to(ADDRESSES[3])]
    assert any("Reminder:" in text for text in to_the_silent)
    assert any("Any reply to this mail brings you back" in text for text in to_the_silent)
    assert any("Time ran out: Father Dunne" in text_of(mail) for mail in relay.to(ADDRESSES[0]))
