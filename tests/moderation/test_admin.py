import re
from datetime import timedelta
from html import unescape
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders
from django.core.management import CommandError, call_command

from games.models import Game, Report
from tests.mails import reply_to
from tests.table import PROSE, deliver, sweep
from tests.views.visitor import visit
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import outbox
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.moderation.site import LISTINGS

PAGES = ["", *(f"{name}/" for name in LISTINGS)]


def test_no_page_needs_what_the_policy_forbids_or_shows_a_private_word(scene, moderator):
    Report.objects.create(game=scene.game, post=scene.game.posts.get(number=4), text="<b>Vile")
    OutgoingMail.objects.update(status="refused")
    IncomingMail.objects.update(status="parked", note=f"ValueError({PROSE!r})")
    secrets = [PROSE[:30], scene.game.seed, scene.game.join_token, "<b>Vile"]
    secrets += scene.seat(1).letters.values_list("key", flat=True)
    for path in PAGES:
        page = moderator.open(path)
        assert "default-src 'none'" in page.response["Content-Security-Policy"]
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", page.html)
        assert all(map(finders.find, re.findall(r'"/static/([^"]+)"', page.html)))
        assert not [secret for secret in secrets if secret in page.html], path
        for link in set(re.findall(r'href="((?:/admin/|\?)[^"]*)"', page.html)):
            url = urljoin(f"/admin/{path}", unescape(link))
            assert moderator.client.get(url).status_code == 200, url


def test_nothing_can_be_added_edited_or_deleted(scene, moderator):
    for path in PAGES[1:]:
        for page in ("add/", "1/change/", "1/delete/"):
            assert moderator.client.post(f"/admin/{path}{page}").status_code == 404
    moderator.do("films", "delete_selected", scene.game)
    assert Game.objects.exists()


@pytest.mark.parametrize(
    "query",
    [
        "posts/?text__startswith=The",
        "films/?seed__startswith=a",
        "mail-out/?subject__startswith=B",
        "mail-in/?key__startswith=a",
        "players/?password__startswith=m",
    ],
)
def test_a_list_cannot_be_filtered_by_what_it_does_not_show(moderator, query):
    assert moderator.open(query).response.status_code == 400


def test_a_post_is_found_by_film_and_number_but_not_by_its_words(scene, moderator):
    assert re.findall(r"Orders #(\d)", moderator.open("posts/?q=last+orders+2").text) == ["2"]
    assert "Last Orders #" not in moderator.open("posts/?q=lights")


def test_public_words_are_listed_and_reading_private_ones_is_logged(scene, moderator, public):
    scene.reply(2, "/ooc My phone number is secret")
    listed = moderator.open("posts/")
    assert PROSE in listed
    assert "phone number" not in listed
    assert "phone number" in moderator.do("posts", "read", scene.game.posts.get(number=5))
    assert f"Read: post 5 of {scene.game.slug}" in moderator.open("log/")


def test_not_even_a_moderator_reads_what_an_x_card_hid(scene, moderator):
    scene.reply(2, "/xcard 4")
    assert PROSE not in moderator.do("posts", "read", scene.game.posts.get(number=4))


def test_a_film_taken_off_the_shelf_stays_with_its_players_and_can_return(public, moderator):
    edits = public.game.edits
    assert "Taken off the shelf: 1." in moderator.do("films", "bar", public.game)
    assert not Game.objects.public().exists()
    assert "Last Orders" in moderator.open("films/?shelf=barred")
    assert "Last Orders" not in moderator.open("films/?shelf=public")
    assert PROSE in visit(public, 2).open()
    moderator.do("films", "unbar", public.game)
    assert Game.objects.public().get().edits == edits + 2


def test_refused_mail_is_listed_without_its_code_and_can_be_sent_again(moderator):
    mail = outbox.post(outbox.new_message("ann@example.com", "BCDF-GHJK is your code", "BCDF-GHJK"))
    OutgoingMail.objects.filter(pk=mail.pk).update(status="refused", error="554 No: BCDF-GHJK")
    page = moderator.open("mail-out/")
    assert "554 No" in page
    assert "BCDF" not in page.html
    moderator.do("mail-out", "retry", mail)
    sweep()
    assert OutgoingMail.objects.get(pk=mail.pk).status == "local"


def test_waiting_mail_is_listed_once_it_is_overdue(moderator, clock):
    outbox.post(outbox.new_message("ann@example.com", "Hello", "Hello"))
    assert "ann@example.com" not in moderator.open("mail-out/")
    clock.shift(timedelta(minutes=2))
    assert "ann@example.com" in moderator.open("mail-out/")


def test_refused_mail_that_may_quote_a_hidden_post_is_not_sent_again(scene, moderator):
    mail = scene.outgoing(2).last()
    OutgoingMail.objects.filter(pk=mail.pk).update(status="refused")
    moderator.do("posts", "hide", scene.game.posts.get(number=4))
    assert "Unchanged: 1." in moderator.do("mail-out", "retry", mail)


def test_a_parked_reply_is_played_when_it_is_read_again(scene, moderator):
    deliver(reply_to(scene.last(2), "I duck."))
    mail = IncomingMail.objects.get(status="unread")
    IncomingMail.objects.filter(pk=mail.pk).update(status="parked", note="KeyError('I duck')")
    assert "KeyError" in moderator.open("mail-in/")
    moderator.do("mail-in", "retry", mail)
    sweep()
    assert scene.posts[-1] == (2, "story", "I duck.")


def test_the_operator_names_and_removes_moderators(scene, monkeypatch):
    monkeypatch.setattr("zombiecinema.management.commands.moderator.migrate", lambda: None)
    ruth = visit(scene, 1)
    call_command("moderator", "Ruth <Player1@Example.com>")
    assert "No open reports." in ruth.open("/admin/")
    call_command("moderator", "player1@example.com", "--remove")
    assert ruth.open("/admin/").response.status_code == 403
    with pytest.raises(CommandError, match="is not a moderator"):
        call_command("moderator", "nobody@example.com", "--remove")
    with pytest.raises(CommandError, match="not an email address"):
        call_command("moderator", "ruth")
    assert Player.objects.count() == 3


def test_a_title_that_ends_in_a_number_is_found_in_every_list(invite, moderator):
    flat = invite(title="Apartment 9").cast()
    flat.game.reports.create(text="Look")
    flat.game.comments.create(number=1, text="Nice")
    for listing in ("films", "posts", "reports", "comments"):
        page = moderator.open(f"/admin/{listing}/?q=apartment+9")
        assert ("Apartment 9" in page, "Last Orders" in page) == (True, False), listing
    for typed, numbers in [("Apartment 9", "321"), ("Apartment 9 2", "2"), ("Apartment 9 #3", "3")]:
        page = moderator.client.get("/admin/posts/", {"q": typed}).context["cl"]
        assert "".join(str(post.number) for post in page.result_list) == numbers
    assert 'href="/admin/"' in moderator.open("/stories/").html
    assert 'href="/admin/"' not in visit(flat, 1).open("/stories/").html
