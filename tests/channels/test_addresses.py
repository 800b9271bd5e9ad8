"""Which addresses and chat ids are taken. Nothing here opens a connection."""

import socket

import pytest
from django.conf import settings

from games.door.chat import chat_id_of, webhook_of
from games.door.problem import Problem
from games.language.chat import take_webhook
from zombiecinema import environment
from zombiecinema.http import destinations

PATH = "/api/webhooks/123456789012345678/aB3_dE-" + "x9Y" * 20
DISCORD = f"https://discord.com{PATH}"
SLACK = "https://hooks.slack.com/services/T012AB3CD/B012AB3CD/" + "x9Y" * 8


@pytest.fixture(autouse=True)
def no_connection(monkeypatch):
    for name in ("socket", "getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("a connection was tried"))


@pytest.mark.parametrize(
    "typed",
    [
        DISCORD,
        f" {DISCORD}\xa0",
        f"<{DISCORD}>",
        f"“{DISCORD}”.",
        f"[{DISCORD}]({DISCORD})",
        f"{DISCORD}<{DISCORD}>",
        f"{DISCORD} <{DISCORD}>",
        f"{DISCORD}/",
        f"{DISCORD}/slack",
        f"{DISCORD}?wait=false",
        f"{DISCORD}\u200b",
        f"{DISCORD[:72]}\n{DISCORD[72:]}",
        DISCORD.replace("_", "\\_"),
        DISCORD.replace("https://discord.com", "HTTPS://Discord.com:443"),
        DISCORD.removeprefix("https://"),
    ],
)
def test_a_webhook_as_people_paste_it(typed):
    assert webhook_of(typed) == ("discord", f"{DISCORD}?wait=true")
    for lead in ("/chat ", "/Chat:\n", "/kanal\n\n", "/chat connect to ", ""):
        text, webhook = take_webhook(f"{lead}{typed}")
        assert "x9Y" not in text
        assert webhook_of(webhook) == ("discord", f"{DISCORD}?wait=true")


def test_slack_and_a_discord_thread():
    assert webhook_of(f"{SLACK}/") == ("slack", SLACK)
    assert webhook_of(f"{DISCORD}?thread_id=42")[1] == f"{DISCORD}?wait=true&thread_id=42"


@pytest.mark.parametrize("below", ["Ann", "Thanks!", "/accept", "Bob waits until 5."])
def test_the_next_line_is_no_part_of_the_address(below):
    assert take_webhook(f"/chat {DISCORD}\n{below}") == (f"/chat …\n{below}", DISCORD)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("", "whole webhook"),
        (f"http://discord.com{PATH}", "must begin with https"),
        (f"https://discord.com.example.com{PATH}", "does not post to discord.com.example.com"),
        (f"https://notdiscord.example{PATH}", "does not post to"),
        (f"https://discord.com:8443{PATH}", "does not post to discord.com:8443"),
        (f"https://127.0.0.1{PATH}", "does not post to"),
        (f"https://discord.com@example.com{PATH}", "no webhook address"),
        (f"https://example.com\\@discord.com{PATH}", "no webhook address"),
        (f"https://dіscord.com{PATH}", "no webhook address"),
        ("https://discord.com/api/webhooks/1234", "no webhook address"),
        ("https://discord.com/channels/1/2", "no webhook address"),
        ("https://hooks.slack.com/triggers/T1/2/abc", "no webhook address"),
        (f"{DISCORD}/../../../users", "no webhook address"),
        (DISCORD + "a" * 2000, "no webhook address"),
        ("our channel", "no webhook address"),
    ],
)
def test_anything_else_is_refused_without_being_repeated(typed, why):
    with pytest.raises(Problem, match=why) as problem:
        webhook_of(typed)
    assert "x9Y" not in str(problem.value)


@pytest.mark.parametrize(
    ("host", "listed"),
    [
        *((host, True) for host in ("fcm.googleapis.com", "updates.push.services.mozilla.com")),
        *((host, True) for host in ("web.push.apple.com", "wns2-par02p.notify.windows.com")),
        *((host, False) for host in ("push.apple.com", "web.push.apple.com.example.com")),
        *((host, False) for host in ("xpush.apple.com", "fcm.googleapis.com:444", "localhost")),
    ],
)
def test_the_push_services_of_the_usual_browsers_are_listed(host, listed):
    assert destinations.is_listed(f"https://{host}/w/?token=a%2Bb", settings.PUSH_HOSTS) is listed


def test_the_operator_can_add_hosts(monkeypatch):
    monkeypatch.setenv("CHAT_HOSTS", "https://Chat.example.com/, *.example.org; a.example:443 b:8")
    assert environment.hosts("CHAT_HOSTS") == [
        "chat.example.com",
        "*.example.org",
        "a.example",
        "b:8",
    ]
    for bad in ("*", "*.com", DISCORD, "http://example.com", "example.com:99999"):
        monkeypatch.setenv("CHAT_HOSTS", bad)
        with pytest.raises(environment.BadSetting, match=r"^CHAT_HOSTS must be hosts like"):
            environment.hosts("CHAT_HOSTS")


@pytest.mark.parametrize(
    ("service", "typed", "read"),
    [
        ("discord", " <@!80351110224678912> ", "80351110224678912"),
        ("discord", "https://discord.com/users/80351110224678912", "80351110224678912"),
        ("slack", "<@u012ab3cde|ann>", "U012AB3CDE"),
        ("slack", "https://our.slack.com/team/U012AB3CDE", "U012AB3CDE"),
        ("like_slack", "@ann.lee", "ann.lee"),
        ("like_slack", "allison", "allison"),
        *(("discord", typed, None) for typed in ("ann", "<@&80351110224678912>", "12", "８" * 18)),
        *(("slack", typed, None) for typed in ("<!channel>", "wilhelmina", "S012AB3CDE")),
        *(("like_slack", typed, None) for typed in ("@all", "Channel", "here_", "a @all", "a\0b")),
    ],
)
def test_chat_ids(service, typed, read):
    if read:
        assert chat_id_of(typed, service) == read
    else:
        with pytest.raises(Problem, match="That is no chat id"):
            chat_id_of(typed, service)


def test_scrubbing_takes_webhooks_and_leaves_other_links():
    gateway = "https://safe.example/?url=" + DISCORD.replace("/", "%2F")
    for link in (DISCORD, SLACK, gateway, "https://chat.example/hooks/" + "x9Y" * 9):
        scrubbed = destinations.scrub(f"See ({link}).")
        assert scrubbed.endswith("…).")
        assert "x9Y" not in scrubbed
    others = "https://discord.com/channels/1/2 https://example.com/hooks/for-your-story and/or"
    assert destinations.scrub(others) == others
