"""“Play in a browser”, and the recap that is one tab from there."""

import re

import pytest

from tests.mails import text_of
from tests.views.visitor import Visitor, visit
from zombiecinema.mailroom.models import OutgoingMail


@pytest.fixture(autouse=True)
def codes_go_to_the_outbox(settings):
    settings.EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"


def link_in(table, seat):
    return re.search(r"Play in a browser: http://[^/]+(\S+)", table.read(seat))[1]


def codes():
    mails = OutgoingMail.objects.filter(letter=None).order_by("pk")
    return [(mail.to, mail.message()["Subject"].split()[0]) for mail in mails]


def landing(page):
    return page.response.redirect_chain[-1][0]


def test_the_link_lands_on_my_question_or_else_on_the_thread(scene):
    home = scene.challenge().game.get_absolute_url()
    assert landing(visit(scene, 3).open(link_in(scene, 3))) == f"{home}#composer"
    scene.reply(3, "/pass\n/status")
    assert landing(visit(scene, 3).open(link_in(scene, 3))) == home


def test_signed_out_one_tap_mails_a_code_that_leads_to_my_question(scene, settings):
    settings.SIGN_UP = "invitation"
    page = Visitor(None).open(link_in(scene.challenge(), 3))
    assert (codes(), "email" in page.fields) == ([], False)
    page = page.press("Mail me a code")
    [(address, code)] = codes()
    assert address == scene.player(3).email
    page = page.press("Sign in", code=code)
    assert landing(page) == f"{scene.game.get_absolute_url()}#composer"
    assert "Stand with Bob" in page.buttons


def test_a_forwarded_letter_lets_nobody_in_and_shows_nothing(scene):
    link, home = link_in(scene, 3), scene.game.get_absolute_url()
    stranger = Visitor(None, home)
    first = stranger.open(link)
    second = first.press("Mail me a code")
    for secret in (scene.player(3).email, scene.game.title):
        assert secret not in first.html + second.html
    second.press("Sign in", code="AAAA-AAAA")
    assert landing(stranger.open()).startswith("/accounts/login/")
    assert landing(stranger.open(link.replace("/play/", "/play/9"))).startswith("/accounts/login/")
    pages = [first.press("Mail me a code") for _ in range(5)]
    assert len(codes()) == 5
    assert "too many tries" in pages[-1]


def test_another_account_is_signed_out_only_by_the_tap(scene, django_user_model):
    visitor = Visitor(django_user_model.objects.at("other@example.com", "en"))
    page = visitor.open(link_in(scene, 3))
    assert "You are signed in as other@example.com" in page
    page = page.press("Mail me a code").press("Sign in", code=codes()[-1][1])
    assert scene.game.title in page


def test_the_recap_has_the_cast_a_line_for_each_scene_and_the_present_one(scene):
    scene.win().reply(1, "/narrate\nRuth pockets the keys.")
    scene.now(2, "/frame The Car Park\nRain on forty empty cars, and one with its lights on.")
    scene.now(3, "/story\nZoë tries a door.\n/ooc\nBack in an hour.")
    scene.reply(1, "/recap")
    page = visit(scene, 1).open("recap/")
    for text in (scene.read(1), text_of(scene.last(1), "html"), page.text):
        wanted = ["A regular at the diner.", "The Diner", "prevails", "forty empty", "tries a door"]
        places = [text.index(words) for words in wanted]
        assert places == sorted(places)
    assert "Back in an hour" not in page
    assert "pockets the keys" not in page
    assert landing(Visitor(None).open(f"{scene.game.get_absolute_url()}recap/")).startswith("/acc")
