"""Players' words stay mere text in each service, and each message fits."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.audience.bulletin import Item, Turn
from games.channels.bundles import bundle
from games.channels.dialects import DIALECTS
from games.models import Game, Seat

PIECES = [
    *("@everyone", "@channel", "<@80351110224678912>", "<@&1>", "<!here>", "<#C1>", "<a|b>"),
    *("https://example.com/a", "www.example.com", "discord.gg/abc", "[a](b)", ":smile:"),
    *("**", "_", "~~", "```", "||", "\\", "# ", "-# ", "> ", "\n", " ", "a", "&", "&lt;", "🧟"),
]
WORDS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize("service", DIALECTS)
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(WORDS)
def test_nothing_in_players_words_is_alive(service, words):
    text = DIALECTS[service].text(words)
    assert not re.search(r"@[\w&]|://|\w\.(com|gg)|:smile", text)
    bare = text if service == "slack" else re.sub(r"\\\W|\\_", "", text)
    assert not re.search(r"[*_~`<>]" if service == "slack" else r"[*_~`<>|\[\]#\\]", bare)


def test_ordinary_prose_is_left_alone():
    prose = "“Run!” she said. It's 10:30, and Zoë (the vet) has 2.5 litres left - no more."
    assert {dialect.text(prose) for dialect in DIALECTS.values()} == {prose}


def test_previews_and_pings_are_switched_off_too():
    discord, slack = (DIALECTS[service].payload("Hi", []) for service in ("discord", "slack"))
    assert discord == {"content": "Hi", "allowed_mentions": {"parse": [], "users": []}, "flags": 4}
    assert slack == {"text": "Hi", "unfurl_links": False, "unfurl_media": False}


@pytest.mark.parametrize(("service", "longest"), [("discord", 2000), ("slack", 4000)])
@pytest.mark.parametrize("letter", ["a", "*", "&", "🧟"])
def test_the_longest_news_fits_and_still_says_whose_move_it_is(service, longest, letter):
    game, when = Game(title=letter * 120, slug="a" * 64), datetime(2027, 1, 5, tzinfo=UTC)
    name = f"{letter * 30} ({letter * 30})"
    turns = [Turn(Seat(pk=pk), name, "a yes or no to a rescue", when) for pk in range(6)]
    items = [Item("Ruth dies."), *(Item("Bob", letter * 3000) for _ in range(4))]
    message = bundle(DIALECTS[service], game, items, turns, dict.fromkeys(range(6), "1" * 20))
    assert len(message.encode("utf-16-le")) // 2 <= longest
    assert message.count(f"<@{'1' * 20}>") == 6
    assert "Ruth dies." in message
    assert message.endswith(f"<{game.url}>")


def test_a_short_post_stays_whole_beside_a_long_one():
    items = [Item("Ruth", "Word. " * 900), Item("Bob", "Bob runs.\n\nHe falls.")]
    message = bundle(DIALECTS["discord"], Game(title="Dawn", slug="dawn"), items, [], {})
    assert "…\n**Bob**\n> Bob runs.\n> He falls." in message
    assert 1700 < len(message) <= 2000
