import io
import logging
import re
from datetime import timedelta

import pytest
from django.core import mail
from django.core.management import CommandError, call_command

from games.actions import blocking, erasure
from games.audience.own_data import own_data
from tests.api.program import Program, program, refusal
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts import leftovers, token_pages, tokens
from zombiecinema.accounts.models import ApiAnswer, ApiToken, Player
from zombiecinema.mailroom.keys import ScrubbingFormatter

PAGE = "/accounts/tokens/"


@pytest.fixture
def ann(db, clock):
    return Player.objects.at("ann@example.com")


@pytest.fixture
def token(db, monkeypatch):
    """Runs the command, and returns its last line."""
    monkeypatch.setattr("zombiecinema.management.commands.token.migrate", lambda: None)

    def run(*arguments):
        call_command("token", *arguments, stdout=(printed := io.StringIO()))
        return printed.getvalue().splitlines()[-1]

    return run


def status_with(header):
    return Program().client.get("/api/v1/films", headers={"Authorization": header}).status_code


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(ann):
    visitor = Visitor(ann)
    assert f'href="{PAGE}"' in visitor.open("/accounts/settings/").html
    page = visitor.open(PAGE).press("Make a token", name="<b>my bot", access="read")
    [secret] = re.findall(r"zcapi_\w+", page.text)
    assert "no-store" in page.response["Cache-Control"]
    assert (status_with(f"Bearer {secret}"), tokens.find(secret).read_only) == (200, True)
    later = visitor.open(PAGE)
    assert "<b>my bot reads only" in later
    [told] = mail.outbox
    assert "“<b>my bot”, can read your films." in told.body
    stored = [later.html, told.body, ApiToken.objects.values(), dict(visitor.client.session)]
    assert secret[6:-4] not in repr([*stored, own_data(ann)])
    assert own_data(ann)["api_tokens"][0]["name"] == "<b>my bot"
    assert "That token no longer works." in later.press("Revoke")
    assert status_with(f"Bearer {secret}") == 401


def test_a_reload_makes_no_second_token_and_there_is_a_most(ann, monkeypatch):
    monkeypatch.setattr(token_pages, "MOST_TOKENS", 1)
    page = Visitor(ann).open(PAGE)
    page.press("Make a token", name="bot")
    assert "You have a token of this name." in page.press("Make a token", name=" bot ")
    assert "revoke one first" in page.press("Make a token", name="app")
    assert ApiToken.objects.count() == 1


def test_nobody_else_can_see_or_revoke_a_token(ann):
    tokens.make(ann, "Ann's bot")
    for player in (None, Player.objects.at("bo@example.com")):
        page = Visitor(player).open(PAGE)
        page.post(f"{PAGE}{ApiToken.objects.get().pk}/revoke/")
        assert "Ann's bot" not in page
    assert ApiToken.objects.count() == 1


def test_only_the_whole_token_opens_and_a_refusal_says_where_to_get_one(ann):
    secret = tokens.make(ann, "bot")
    assert status_with(f"bearer  {secret} ") == 200
    for header in ("", "Bearer", secret, f"Bearer {secret[:-1]}", "Bearer é\0", f"Basic {secret}"):
        assert status_with(header) == 401
    response = Program().get("/films")
    assert response["WWW-Authenticate"] == "Bearer"
    assert response.json()["message"].endswith(PAGE)


def test_a_token_is_dead_while_its_player_is_blocked(scene):
    bob = program(scene, 2)
    blocking.block(scene.player(2))
    assert refusal(response := bob.get("/films")) == (401, "unauthorized")
    assert "account is closed" in response.json()["message"]


def test_tokens_and_answers_go_with_the_account(scene):
    bob = program(scene, 2)
    bob.move("ooc", "Hello", key="k")
    assert "Table talk" in own_data(scene.player(2))["api_answers"][0]["body"]
    erasure.delete_account(scene.player(2))
    assert refusal(bob.get("/films")) == (401, "unauthorized")
    assert (ApiToken.objects.count(), ApiAnswer.objects.count()) == (0, 0)


def test_a_pasted_token_is_scrubbed_from_posts_held_words_and_logs(scene):
    bob = program(scene, 2)
    secret = bob.token
    bob.move("ooc", f"Try `{secret}`")
    bob.send("dance", secret.upper())
    scene.now(2, f"/ooc Try {secret}")
    visit(scene, 2).press("Table talk", text=f"TOKEN={secret}")
    expected = ["Try `zcapi_…`", "Try zcapi_…", "TOKEN=zcapi_…"]
    assert [text for _seat, _kind, text in scene.posts[1:]] == expected
    assert secret[6:] not in repr(bob.film).lower()
    line = logging.makeLogRecord({"msg": f"GET /api/v1/films?token={secret.replace('_', '%5F')}"})
    assert ScrubbingFormatter().format(line) == "GET /api/v1/films?token=zcapi_…"


def test_the_operator_makes_and_revokes_tokens(token, clock):
    plays, reads = (
        token("Bot <BOT@example.com>"),
        token("bot@example.com", "--read-only", "--name=a"),
    )
    assert [tokens.find(each).read_only for each in (plays, reads)] == [False, True]
    clock.shift(timedelta(days=3))
    Player.objects.update(joined_at="2020-01-01T00:00Z")
    leftovers.purge()
    token("bot@example.com", "--revoke", "--name=a")
    assert (tokens.find(plays).player.email, tokens.find(reads)) == ("bot@example.com", None)


def test_the_command_says_what_is_wrong(token, ann):
    blocking.block(ann)
    for arguments, cause in [
        (["ann"], "not an email address"),
        ([ann.email], "is blocked"),
        ([ann.email, "--revoke"], "no such token"),
        (["bo@example.com", "--revoke"], "no account"),
    ]:
        with pytest.raises(CommandError, match=cause):
            token(*arguments)
