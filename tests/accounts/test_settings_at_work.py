"""What a change on the settings page does to running films, and forms that outlive a sign-in."""

from datetime import UTC, datetime, timedelta

from django.test import Client

from games.models import Game
from tests.accounts.visits import RUTH, add_address, code_for, sign_in, who
from tests.table import PROSE, sweep
from tests.views.visitor import Page, Visitor, visit
from zombiecinema.accounts.models import Player

SETTINGS, SAVE = "/accounts/settings/", "Save my settings"


def save(table, seat, **fields):
    assert "Your settings are saved" in visit(table, seat).open(SETTINGS).press(SAVE, **fields)


def test_a_new_account_can_save_its_settings_untouched(db):
    page = Visitor(Player.objects.at(RUTH)).open(SETTINGS)
    required = [field["name"] for field in page.by_id.values() if "required" in field]
    assert required
    assert [name for name in required if page.fields[name] == [""]] == []
    assert "Your settings are saved" in page.press(SAVE)


def test_new_quiet_hours_move_a_running_deadline_at_once(table):
    assert table.deadline(1, "frame") == datetime(2027, 1, 5, 12, tzinfo=UTC)
    save(table, 1, time_zone="UTC", quiet_from="11:00", quiet_until="15:00")
    assert table.deadline(1, "frame") == datetime(2027, 1, 5, 17, tzinfo=UTC)


def test_the_browsers_time_zone_moves_a_running_deadline(table):
    visit(table, 1).client.post("/accounts/time-zone/", {"zone": "America/Los_Angeles"})
    assert table.deadline(1, "frame") == datetime(2027, 1, 5, 18, tzinfo=UTC)


def test_queued_news_follows_a_new_choice_of_mail(table):
    table.reply(1, f"/ooc {PROSE}")
    before = [len(table.mails(seat)) for seat in (2, 3)]
    save(table, 2, mail="owed")
    save(table, 3, mail="daily")
    table.wait(7)
    assert [len(table.mails(seat)) for seat in (2, 3)] == before
    save(table, 3, mail="all")
    sweep()
    assert PROSE in " ".join(table.read(3).split())


def test_news_that_waits_for_the_relay_is_dropped_too(table):
    table.reply(2, "/mail all")
    visit(table, 1).press("Table talk", text="Three")
    sweep(send=False)
    assert "Three" in table.read(2)
    save(table, 2, mail="owed")
    table.wait(7)
    assert "Three" not in table.read(2)


def test_settings_by_mail_reach_ones_other_films(table, invite, django_capture_on_commit_callbacks):
    other = invite()
    table.reply(3, "/ooc More news")
    before = len(table.mails(1))
    with django_capture_on_commit_callbacks(execute=True):
        other.reply(1, "/timezone UTC\n/quiet 11:00-15:00\n/mail owed")
    table.wait(7)
    assert len(table.mails(1)) == before
    assert table.deadline(1, "frame") == datetime(2027, 1, 5, 17, tzinfo=UTC)


def test_a_code_for_an_address_that_was_removed_since_signs_nobody_in(client, ruth):
    add_address(client, "work@example.com")
    other = Client()
    asked = other.post("/accounts/login/", {"email": "work@example.com"})
    client.post(f"/accounts/email/{ruth.emailaddress_set.latest('pk').pk}/remove/")
    answer = other.post(asked.url, {"code": code_for("work@example.com")}, follow=True)
    assert (who(other), "no longer works" in answer.text) == (None, True)


def test_the_new_film_form_outlives_the_sign_in(client, ruth, clock):
    form = Page(client, client.get("/films/new/"))
    client.logout()
    typed = {"title": "Tür <zu>", "setting": "A ferry.\nAt night.", "open_seats": "2"}
    typed |= {"board": "short", "house_rules": ["opening_advance"]}
    assert "your form will be there" in form.press("Set up the film", **typed)
    assert sign_in(client, RUTH, next="/films/new/").url == "/films/new/"
    again = Page(client, client.get("/films/new/"))
    assert ("has not been sent yet" in again, Game.objects.count()) == (True, 0)
    again.press("Set up the film")
    game = Game.objects.get()
    assert (game.title, game.setting) == (typed["title"], typed["setting"])
    assert (game.state.house_rules.opening_advance, game.state.board.escape) == (True, 6)
    assert "Tür" not in client.get("/films/new/").text


def test_the_settings_form_outlives_the_sign_in_for_an_hour(client, ruth, clock):
    form = Page(client, client.get(SETTINGS))
    client.logout()
    form.press(SAVE, name="Ruth O.", days_off=["5"])
    sign_in(client, RUTH)
    again = Page(client, client.get(SETTINGS))
    assert (again.fields["name"], again.fields["days_off"]) == (["Ruth O."], ["5"])
    clock.shift(timedelta(minutes=61))
    assert "Ruth O." not in client.get(SETTINGS).text


def test_the_download_has_a_held_framings_title_and_fields(table):
    stale = visit(table, 1).open()
    table.reply(1, "/pass")
    stale.press("Frame the scene", text=PROSE, title="The Ferry", present=["1", "2"])
    held = visit(table, 1).client.get("/accounts/data/").json()["seats"][0]["held"][0]
    assert (held["text"], held["title"], held["option"]) == (PROSE, "The Ferry", "frame")
    assert held["fields"]["present"] == [1, 2]
