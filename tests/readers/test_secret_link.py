import re

import pytest

from games.actions import blocking, moderation
from tests.mails import reply_to
from tests.readers.conftest import notes_to, texts_to
from tests.table import ADDRESSES, PROSE, sweep
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import sorting


def link_of(table):
    return f"/stories/{table.game.secret_token}/"


def opens(path):
    return Visitor(None).open(path).response.status_code == 200


@pytest.fixture
def shared(scene):
    for seat in (1, 2, 3):
        scene.reply(seat, "/share yes")
    return scene


def test_the_link_opens_once_all_agree_and_shows_what_the_public_would_see(scene):
    scene.reply(2, "/ooc my dentist rang")
    page = visit(scene, 1).open("readers/").press("Ask the table for a secret link")
    link = link_of(scene)
    assert ("1 of 3" in page, link in page.html, opens(link)) == (True, False, False)
    asked = notes_to(ADDRESSES[1])[0]
    assert "/share yes" in scene.reply(2, "Hm, who would read it?", to=asked)
    assert "You agree to a secret link" in scene.reply(2, "Sure, go ahead!", to=asked)
    assert not opens(link)
    assert link in visit(scene, 3).open("readers/").press("Yes, share it by link").html
    assert link in texts_to(ADDRESSES[0])[0]

    guest = Visitor(Player.objects.at("guest@example.org"), link)
    story = guest.open()
    assert (PROSE in story, "preview" in story, "Applaud" in story) == (True, False, False)
    assert story.response["X-Robots-Tag"] == "noindex"
    paths = set(re.findall(r'(?:href|src)="(/stories/[^"?#]+)', story.html))
    assert {f"{link}thread/", f"{link}dice/", f"{link}download.md"} <= paths
    for path in paths:
        answer = guest.client.get(path)
        assert (answer.status_code, b"dentist" in answer.content) == (200, False), path
    closed = ("feed.atom", "comments/", "comments/new/", "react/", "report/")
    assert [path for path in closed if guest.client.get(link + path).status_code != 404] == []
    assert not opens(scene.game.public_path)
    assert "Last Orders" not in guest.open("/stories/").text + guest.open("/stories/?q=diner").text


def test_any_player_revokes_or_replaces_the_link(shared):
    first = link_of(shared)
    visit(shared, 2).open("readers/").press("Replace it with a new link")
    second = link_of(shared)
    assert (opens(first), opens(second)) == (False, True)
    shared.reply(3, "/teilen nein")
    shared.reply(1, "/share yes")
    assert (opens(second), opens(link_of(shared))) == (False, False)
    shared.reply(3, "/share yes")
    assert (opens(first), opens(second), opens(link_of(shared))) == (False, False, True)
    moderation.set_barred(shared.pk, True)
    assert not opens(link_of(shared))


def test_a_newcomer_and_a_former_player_have_a_say(shared):
    link = link_of(shared)
    shared.reply(2, PROSE)
    shared.reply(2, "/quit yes")
    shared.reply(1, f"/invite {ADDRESSES[3]} for Bob")
    assert not opens(link)
    shared.reply(4, "/share yes")
    assert opens(link)
    visit(shared, 2).open(f"/films/left/{shared.seat(2).pk}/posts/").press("Revoke the link")
    assert not opens(link)
    shared.reply(2, "/share yes")
    assert opens(link_of(shared))


def test_a_bare_no_is_a_no_also_without_plus_addressing(scene, settings):
    scene.reply(1, "/share yes")
    scene.reply(2, "/share no")
    settings.MAIL_PLUS_ADDRESSING = False
    visit(scene, 1).open("readers/").press("Ask the table for a secret link")
    asked = notes_to(ADDRESSES[2])[-1]
    assert "[zc-" in texts_to(ADDRESSES[2])[-1]
    reply = reply_to(asked, "No.")
    sorting.admit(reply.as_bytes(), [], ADDRESSES[2])
    sweep()
    assert (scene.seat(3).shares, scene.game.secret_token) == (False, "")


def test_a_blocked_player_can_still_shut_the_link(shared):
    link = link_of(shared)
    shared.reply(2, PROSE)
    blocking.block(shared.player(2))
    assert opens(link)
    shared.reply(2, "/public no")
    assert not opens(link)


def test_the_others_hear_that_the_link_is_revoked_but_not_by_whom(shared):
    shared.reply(2, "/share no")
    shared.reply(3, "/share no")
    told = [[text for text in texts_to(each) if "has revoked" in text] for each in ADDRESSES[:3]]
    assert [len(each) for each in told] == [1, 0, 1]
    assert "Bob" not in told[0][0]


def test_the_others_hear_when_a_no_to_publishing_shuts_the_link(scene):
    scene.reply(2, "/public yes")
    scene.reply(1, "/share yes"), scene.reply(3, "/share yes")
    scene.reply(2, "/public no")
    assert "is shut until they do again" in texts_to(ADDRESSES[0])[-1]
