"""What is known of a player helps to read their replies."""

from games.actions.erasure import delete_account
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail

MOTTO = "-- \nThe best way out is always through."


def test_a_sign_off_with_the_players_name_is_cut_and_a_characters_name_is_not(scene):
    Player.objects.filter(pk=scene.player(2).pk).update(name="Zoë Lindner")
    scene.reply(2, "Bob bars the door.\n\nLindner")
    assert scene.posts[-1][2] == "Bob bars the door."
    scene.reply(2, "Bob sees who is left outside.\n\nZoë")
    assert scene.posts[-1][2] == "Bob sees who is left outside.\n\nZoë"


def test_a_signature_is_remembered_without_its_mail_and_goes_with_the_account(scene):
    player = scene.player(2)
    scene.reply(2, f"Bob bars the door.\n\n{MOTTO}")
    IncomingMail.objects.update(raw=b"")
    scene.reply(2, f"Bob counts the shells.\n\n{MOTTO}")
    assert scene.posts[-1][2] == "Bob counts the shells."
    player.refresh_from_db()
    assert "through" not in str(player.mail_endings)
    delete_account(player)
    player.refresh_from_db()
    assert player.mail_endings == []


def test_an_xcard_leaves_no_trace_of_its_sender(scene):
    before = scene.player(2).mail_endings
    scene.reply(2, f"/xcard 4\n\n{MOTTO}")
    assert scene.player(2).mail_endings == before
