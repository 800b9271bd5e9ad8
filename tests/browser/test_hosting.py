"""A new host on a phone makes mistakes, and mends them."""

import re
from urllib.parse import urlsplit

from tests.e2e.site import until
from tests.mails import text_of

PHONE = {"viewport": {"width": 360, "height": 740}}
TYPO = "bo@exmaple.com"


def mailed(relay, address, words):
    def found():
        return [text for mail in relay.to(address) if words in (text := text_of(mail))]

    return until(found, f"a mail to {address} that says {words}")[-1]


def seats(guest):
    guest.look()
    return " ".join(guest.page.inner_text("#lobby .places").split())


def follow(guest, name):
    with guest.page.expect_navigation():
        guest.page.get_by_role("link", name=name).first.click()


def test_a_new_host_mends_a_film_and_calls_it_off(cinema, guest):
    relay = cinema[1]
    relay.refusal = lambda address: "550 5.1.1 No such user" if address == TYPO else None
    ann = guest("ann@example.com", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page = ann.sign_in("/films/new/").page
    page.get_by_label("Title").fill("Nihgt Bus")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Invite by email").fill(TYPO)
    ann.button("Set up the film").click()
    ann.sees("Invite more, or keep seats for the link.")
    ann.audit()
    page.get_by_label("Seats kept for the link").select_option("1")
    ann.press("Set up the film")

    # The link is on the first screen, and the mistyped address shows without a reload.
    assert page.locator("#link").bounding_box()["y"] < PHONE["viewport"]["height"]
    until(lambda: f"{TYPO} not delivered" in seats(ann), "the refusal")
    ann.sees("1 player short")
    ann.audit()
    ann.button("Copy").click()
    ann.sees("Copied")
    link = urlsplit(page.evaluate("navigator.clipboard.readText()")).path

    follow(ann, "Correct")
    ann.audit()
    page.get_by_label("Send the invitation to another address").fill("bo@example.com")
    page.get_by_label("Title").fill("Night Bus")
    ann.press("Save, and tell everyone")
    mailed(relay, "bo@example.com", "Ann invites you")
    ann.sees("It is now “Night Bus”")

    # One press, a sign-in, and Kai is at the table.
    kai = guest("kai@example.com", **PHONE)
    kai.page.goto(link)
    kai.audit()
    kai.page.get_by_label("Your name").fill("Kai")
    kai.press("Sign in to take a seat")
    code = relay.next_code(kai.address)
    kai.page.get_by_label("Email address").fill(kai.address)
    kai.page.keyboard.press("Enter")
    kai.page.fill("[name=code]", code())
    kai.page.keyboard.press("Enter")
    kai.sees("You have a seat.")
    assert "bo@" not in kai.page.content()

    kai.page.fill("[name=text]", "A night porter")
    kai.page.get_by_text("Propose another setting").click()
    kai.page.get_by_label("Where and when would you").fill("A ferry, in 1987.")
    kai.press("Propose it")
    assert kai.page.input_value("[name=text]") == "A night porter"
    ann.look()
    ann.press("Adopt this setting")

    page.get_by_text("Draw, put back or trade cards").click()
    with page.expect_navigation():
        page.get_by_role("button", name=re.compile("Offer .* to Kai")).first.click()
    kai.page.reload()
    kai.sees("Ann offers you a card")
    kai.audit()
    kai.page.locator("#lobby").get_by_role("button", name="Accept, and give").first.click()
    kai.sees("away, and got")

    follow(ann, "Change the film")
    ann.press("Make them the host")
    assert page.locator("#link").count() == 0
    kai.page.reload()
    follow(kai, "Change the film")
    assert "bo@" not in kai.page.content()
    kai.page.get_by_label("I am sure").check()
    kai.press("Call it off")
    kai.sees("The film was called off.")
    kai.audit()
    for address in (ann.address, "bo@example.com"):
        mailed(relay, address, "has been called off")
