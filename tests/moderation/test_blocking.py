import pytest

from games.actions.blocking import block, unblock
from tests.accounts.visits import sign_in
from tests.table import ADDRESSES, PROSE, sweep
from tests.views.visitor import visit
from zombiecinema.accounts.models import Player


def test_a_blocked_player_is_out_on_the_web_and_by_mail(scene, moderator):
    bob, mails = visit(scene, 2), len(scene.mails(2))
    assert "Blocked: 1." in moderator.do("players", "block", scene.player(2))
    assert "Mail me a code" in bob.open()
    scene.reply(2, PROSE)
    scene.reply(3, "/pause")
    assert (len(scene.posts), len(scene.mails(2))) == (1, mails)


def test_nobody_waits_for_a_blocked_player(table):
    block(table.player(1))
    assert table.waits == {(2, "frame")}


def test_nobody_waits_for_a_player_who_was_blocked_during_a_pause(table):
    table.reply(2, "/pause")
    block(table.player(1))
    table.now(2, "/resume")
    assert table.waits == {(2, "frame")}


def test_a_film_begins_without_a_blocked_host(invite):
    table = invite(4).cast(2, 3, 4)
    block(table.player(1))
    assert (table.state.status, len(table.state.seats)) == ("playing", 3)


def test_an_invitation_to_a_blocked_player_runs_out_like_any_other(invite):
    block(invite(4).player(4))
    table = invite(4).cast(1, 2, 3)
    table.wait(25)
    assert table.state.status == "playing"
    assert not table.mails(4)


def test_an_unblocked_player_has_their_character_again(scene, moderator):
    block(scene.player(2))
    moderator.do("players", "unblock", scene.player(2))
    sweep()
    assert not scene.state.seat(2).quit
    assert scene.seat(2).character == "Bob"
    scene.reply(2, "/ooc I am back")
    assert "I am back" in visit(scene, 2).open()


def test_unblocking_takes_no_seat_from_a_successor_and_undoes_no_quitting(invite):
    given_away, left = invite().cast(), invite().cast()
    left.reply(2, "/quit yes")
    block(left.player(2))
    given_away.reply(1, f"/invite {ADDRESSES[4]} for Bob")
    assert unblock(left.player(2))
    assert given_away.game.seated()[1].player.email == ADDRESSES[4]
    assert left.state.seat(2).quit


def test_a_moderator_cannot_be_blocked(scene, moderator):
    player = Player.objects.get(is_moderator=True)
    assert "Unchanged: 1." in moderator.do("players", "block", player)


def test_an_unblocked_player_is_no_newcomer(scene):
    scene.reply(2, PROSE)
    seat, old_mail = scene.seat(2), scene.last(2)
    block(scene.player(2))
    unblock(scene.player(2))
    scene.reply(2, "/edit 5\nBob hides.", to=old_mail)
    assert (scene.seat(2), scene.posts[-1][2]) == (seat, "Bob hides.")
    page = visit(scene, 1).open()
    assert ("Bob is back" in page, "newcomer is offered" in page) == (True, False)


def test_a_player_who_is_unblocked_while_casting_casts_anew(invite):
    table = invite().cast(1, 2)
    block(table.player(2))
    unblock(table.player(2))
    sweep()
    assert (table.seat(2).character, table.waits) == ("", {(2, "cast"), (3, "cast")})
    assert table.cast(2, 3).state.status == "playing"


@pytest.mark.parametrize("way_in", ["code", "password"])
def test_a_blocked_player_can_download_and_delete_and_nothing_else(scene, client, settings, way_in):
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
    bob = scene.player(2)
    bob.set_password("a long password")
    bob.save()
    block(bob)
    assert client.get("/accounts/data/").status_code == 302
    if way_in == "code":
        answer = sign_in(client, bob.email)
    else:
        form = {"login": bob.email, "password": "a long password"}
        answer = client.post("/accounts/login/password/", form)
    assert "Download my data" in client.get(answer.url).text
    assert client.get("/accounts/data/").json()["account"]["email"] == bob.email
    assert client.get("/films/").url.startswith("/accounts/login/")
    client.post("/accounts/delete/", {"email": bob.email})
    assert Player.objects.get(pk=bob.pk).deleted
    assert client.get("/accounts/data/").status_code == 302
