"""Every form that can be found by walking the site, with the browser's own validation on."""

import re

from tests.browser.form_walker import Walker
from tests.browser.test_in_a_browser import open_scene
from tests.e2e.site import Site, until
from tests.mails import reply_to, text_of

SETUP = """
from django.core.management import call_command
from django.utils import timezone
from games.models import Game, Seat
call_command("demo")
call_command("moderator", "{host}")
Game.objects.filter(slug="{slug}").update(agreed_at=timezone.now())
Seat.objects.filter(game__slug="{slug}").update(agrees=True)
seat = Seat.objects.get(player__email="{host}")
seat.drafts.create(text="Words that were held.")
seat.player.reply_addresses.create(address="work@example.com")
seat.player.emailaddress_set.create(email="second@example.com", verified=True)
seat.player.mail = "off"
seat.player.save()
"""
# Each must have been reached, or the walk has lost its way.
EXPECTED = {
    *("move", "compose", "preview", "send_draft", "edit_draft", "discard_draft", "edit_post"),
    *("new_film", "join", "host", "consent", "former_consent", "report", "way_in", "shelf"),
    *("account_login", "account_settings", "account_password", "account_email", "unsubscribe"),
    *("account_logout", "account_delete", "account_resume_mail", "own_subjects"),
    *("account_use_address", "account_remove_reply_address", "account_confirm_login_code"),
}


def test_every_form_can_be_sent_untouched_and_filled_in(cinema, guest):
    site, relay = cinema
    ruth, *_ = open_scene(cinema, guest, "forms")
    home = ruth.page.url
    setup = SETUP.format(host=ruth.address, slug=home.split("/")[-2])
    site.manage("shell", "-c", setup, check=True)
    casting = site.newgame(ruth.address, "ben@example.com", "cleo@example.com")
    invitation = until(lambda: relay.to("ben@example.com"), "an invitation")[0]
    site.send(reply_to(invitation, "/character Ben\nA cook.\n/avoid Spiders"))
    until(lambda: site.sql("select id from games_subject where text = 'Spiders'"), "Ben's subject")
    [(join_token,)] = site.sql("select join_token from games_game where slug = %s", casting)
    # Now, since the walk asks for ways in too, and their codes are void once it is put back.
    ben = guest("ben@example.com").sign_in("/films/")
    ben.page.goto("about:blank")

    walker, stranger = Walker(site), guest("stranger@example.com")
    for path in (home, f"{home}posts/4/", f"{home}posts/2/", f"/films/{casting}/", "/admin/"):
        walker.walk(ruth, path)
    walker.walk(ruth, f"/films/{casting}/host/")
    walker.visited.clear()
    for path in ("/", f"/join/{join_token}/"):
        walker.walk(stranger, path)
    for link in set(re.findall(rf"{site.url}/[\w/:.-]+/", text_of(invitation))):
        walker.walk(stranger, link)
    walker.walk(stranger.sign_in("/films/"), f"/join/{join_token}/")
    walker.walk(ben, f"/films/{casting}/subjects/")
    ruth.page.goto(home)
    ruth.page.click("#quitting summary")
    ruth.press("Yes, leave for good")
    walker.walk(ruth, "/films/")

    assert walker.faults == []
    assert EXPECTED - set(walker.sent) == set()
    assert walker.sent["account_settings"], "a new account can save its settings as they are"


def test_every_form_of_the_local_mailbox_can_be_sent(guest, tmp_path):
    cleo = guest("cleo@example.com")
    with Site(tmp_path) as site:
        cleo.page.goto(until(lambda: re.search(r"http\S+/mailbox/\S+", site.output), "its link")[0])
        cleo.press("Start a trial film")
        cleo.sees("Step 1 of 5")
        walker = Walker(site, follows_links=False)
        walker.walk(cleo, cleo.page.url)
        cleo.page.goto("about:blank")
    # An open page polls for mail that putting the database back has just removed.
    cleo.errors[:] = [line for line in cleo.errors if "404" not in str(line)]
    assert walker.faults == []
    assert {"mailbox", "mailbox_trial", "mailbox_sample"} <= set(walker.sent)
