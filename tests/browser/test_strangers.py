"""People who have never met find each other at the open tables."""

from tests.browser.practising import practise
from tests.browser.test_hosting import PHONE, follow, mailed
from tests.cast import PROSE
from tests.e2e.site import until
from tests.mails import reply_to


def host_a_table(host, name, title, anyone=False):
    page = host.sign_in("/tables/").page
    follow(host, "Host a table")
    page.get_by_label("Title", exact=True).fill(title)
    page.get_by_label("Setting", exact=True).fill("A motel by the motorway, in the rain.")
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Seats kept for the link").select_option("2")
    page.get_by_label("Gore").check()
    page.get_by_label("Admit anyone").set_checked(anyone)
    host.press("Set up the film")
    host.sees("The film is among the open tables")


def ask(stranger, name, title):
    page = stranger.sign_in("/tables/").page
    stranger.audit()
    follow(stranger, title)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("A line about yourself").fill(f"I am {name}, and I love slow zombies.")
    stranger.audit()
    stranger.press("Ask for a seat")
    stranger.sees("The host has your request")


def test_three_strangers_play_from_a_listing_to_a_first_roll(cinema, guest):
    site, relay = cinema
    ann, ben, cleo = (guest(f"{name}@example.com", **PHONE) for name in ("ann", "ben", "cleo"))
    host_a_table(ann, "Ann", "No Vacancy")
    ask(ben, "Ben", "No Vacancy")
    ask(cleo, "Cleo", "No Vacancy")

    # Ann admits Ben by replying to a mail, and Cleo on the site.
    mailed(relay, ann.address, "Ben asks for a seat in")
    [request] = [mail for mail in relay.to(ann.address) if "Ben asks" in mail["Subject"]]
    site.send(reply_to(request, "Sure, let him in!"))
    mailed(relay, ben.address, "Ann invites you")
    ann.look()
    follow(ann, "Answer them")
    ann.sees("I am Cleo, and I love slow zombies.")
    ann.audit()
    ann.press("Give them a seat")
    follow(ann, "Back to the table")

    for player, character in ((ann, "Ruth"), (ben, "Bob"), (cleo, "Zoë")):
        player.page.reload()
        player.cast(character)
    ann.move("Frame the scene", PROSE)
    ann.move("Challenge Bob", "Who gets the keys?")
    ben.move("Accept")
    cleo.move("Root for Bob")
    until(lambda: site.sql("select id from games_event where kind = 'rolled'"), "the roll")
    for player in (ann, ben, cleo):
        player.look()
        player.page.locator(".roll .die").first.wait_for()
        assert "@example.com" not in player.page.content()

    cleo.page.goto(cleo.page.url.partition("#")[0].partition("?")[0] + "people/")
    cleo.sees("Ben (Bob)")
    cleo.audit()


def test_a_visitor_goes_from_the_front_page_through_the_practice_film_to_a_seat(cinema, guest):
    relay = cinema[1]
    host_a_table(guest("dora@example.com"), "Dora", "Late Checkout", anyone=True)
    visitor = practise(guest("eli@example.com", **PHONE))
    page = visitor.page
    with page.expect_navigation():
        page.click('#hint a:text-is("Find a table")')
    follow(visitor, "Late Checkout")
    follow(visitor, "Sign in to take a seat")
    code = relay.next_code(visitor.address)
    page.fill("[name=email]", visitor.address)
    with page.expect_navigation():
        page.press("[name=email]", "Enter")
    page.fill("[name=code]", code())
    with page.expect_navigation():
        page.press("[name=code]", "Enter")

    visitor.sees("No film finished or abandoned yet.")
    page.get_by_label("Your name").fill("Eli")
    visitor.press("Take a seat")
    visitor.sees("You have a seat.")
    visitor.cast("Kit")
    visitor.sees("Kit (Eli)")
    mailed(relay, "dora@example.com", "Eli found “Late Checkout”")
