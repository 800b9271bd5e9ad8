from datetime import timedelta

import pytest
from django.test import Client

from games.models import Game, Report
from tests.views.visitor import Page, Visitor
from zombiecinema.mailroom.models import OutgoingMail


def report(table, text="This is vile.", post="", sender="198.51.100.7"):
    client = Client(headers={"X-Forwarded-For": sender})
    url = f"/stories/{table.game.slug}/report/"
    return Page(client, client.post(url, {"text": text, "post": post}, follow=True))


def alerts():
    return OutgoingMail.objects.filter(to="mod@example.com")


def test_a_signed_out_reader_reports_a_post_and_a_moderator_deals_with_it(public, moderator):
    form = Visitor(None).open(f"/stories/{public.game.slug}/report/?post=4")
    assert "with the moderators" in form.press("Send the report", text="Buy watches")
    assert "/admin/reports/" in alerts().get().body()
    assert "watches" not in alerts().get().body()
    assert "Buy watches" in moderator.open("reports/")
    row = Report.objects.get()
    for action in ("hide", "bar", "close"):
        moderator.do("reports", action, row)
    assert (public.game.barred, public.game.posts.get(number=4).status) == (True, "hidden")
    assert "Buy watches" not in moderator.open("reports/")
    moderator.do("reports?state=closed", "reopen", row)
    assert "Buy watches" in moderator.open("reports/")


@pytest.mark.parametrize("typed", ["4", " #4 ", "Post 4", "Nr. 4", "4.", "04", "\u00a04", "４"])
def test_a_post_number_is_taken_as_people_type_it(public, typed):
    report(public, post=typed)
    assert Report.objects.get().post.number == 4


@pytest.mark.parametrize("typed", ["5", "99", "-4", "4.5", "3, 4", "four", "9" * 30])
def test_a_number_that_names_no_public_post_is_refused_and_the_text_is_kept(public, typed):
    public.reply(2, "/ooc Table talk is not public")
    page = report(public, post=typed)
    assert "Give the number of one post" in page
    assert page.typed == "This is vile."
    assert not Report.objects.exists()


@pytest.mark.parametrize("text", ["", " \r\n", "\ufeff", "x" * 2001, "a\0b"])
def test_an_empty_or_overlong_report_is_refused(public, text):
    assert "errorlist" in report(public, text).html
    assert not Report.objects.exists()


def test_a_film_that_was_taken_off_the_shelf_cannot_be_reported(public):
    Game.objects.update(barred=True)
    assert report(public).response.status_code == 404


def test_a_double_click_makes_one_report(public):
    assert all("with the moderators" in report(public) for _ in range(2))
    assert Report.objects.count() == 1


def test_one_household_can_send_five_reports_an_hour(public):
    pages = [report(public, f"Report {n}", sender=f"2001:db8::{n + 1}") for n in range(6)]
    assert (pages[-1].response.status_code, pages[-1].typed) == (429, "Report 5")
    report(public, sender="2001:db8:1::1")
    assert Report.objects.count() == 6


def test_a_crowd_cannot_flood_the_moderators(public, moderator, clock):
    pages = [report(public, f"Report {n}", sender=f"192.0.2.{n}") for n in range(51)]
    assert "reported many times" in pages[-1]
    assert alerts().count() == 1
    clock.shift(timedelta(hours=25))
    report(public, "A day later")
    assert alerts().count() == 2
    moderator.do("reports", "close", *Report.objects.all())
    report(public, "After all were closed")
    assert alerts().count() == 3
