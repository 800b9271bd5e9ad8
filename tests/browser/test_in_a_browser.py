from urllib.parse import urlsplit

from tests.e2e.site import SEED, until
from tests.mails import owes, reply_to

PHONE = {"viewport": {"width": 360, "height": 740}, "color_scheme": "light"}
DESKTOP = {"viewport": {"width": 1280, "height": 900}, "color_scheme": "dark"}
NAMES = ["Ruth", "Bob", "Zoë"]
ANSWERS = {
    "frame": ("Pass the turn",),
    "credits": ("Add to the credits", "An empty road."),
}


def open_scene(cinema, guest, family, **options):
    """By mail, Ruth has framed a scene with everyone in it."""
    site, relay = cinema

    def asked(address, wait):
        def asking():
            return [mail for mail in relay.to(address) if wait in owes(mail)]

        return until(asking, f"a mail that asks for {wait}")[0]

    addresses = [f"{family}{seat}@example.com" for seat in (1, 2, 3)]
    slug = site.newgame(*addresses, seed=SEED)
    for address, name in zip(addresses, NAMES, strict=True):
        site.send(reply_to(asked(address, "cast"), f"/character {name}\nA regular."))
    site.send(reply_to(asked(addresses[0], "frame"), "/frame\nDusk at the diner."))
    asked(addresses[1], "play")
    return [guest(address, **options).sign_in(f"/films/{slug}/") for address in addresses]


def test_a_whole_film_is_played_in_three_browsers_and_every_page_is_accessible(cinema, guest):
    ruth = guest("ruth@example.com", **DESKTOP)
    bob = guest("bob@example.com", **PHONE)
    zoe = guest("zoe@example.com", **PHONE | {"color_scheme": "dark"})
    for visitor, path in [(ruth, "/"), (bob, "/how-to-play/")]:
        visitor.page.goto(path)
        visitor.audit()

    ruth.sign_in("/films/new/").audit()
    ruth.page.get_by_label("Title").fill("Last Orders")
    ruth.page.get_by_label("Invite by email").fill(bob.address)
    ruth.page.get_by_label("Seats kept for the link").select_option("1")
    ruth.page.get_by_label("Short", exact=True).check()
    ruth.page.get_by_label("before the very first turn").check()
    ruth.press("Set up the film")
    ruth.audit()
    home, link = urlsplit(ruth.page.url).path, urlsplit(ruth.page.input_value("#link")).path
    cinema[0].sql("update games_game set seed = %s where slug = %s", SEED, home.split("/")[-2])
    zoe.sign_in(link).audit()
    zoe.press("Take a seat")
    bob.sign_in("/films/").audit()
    bob.page.get_by_role("link", name="Last Orders").click()
    guests = [ruth, bob, zoe]
    for each, name in zip(guests, NAMES, strict=True):
        each.cast(name)

    ruth.look()
    ruth.page.fill("#title", "The Diner")
    ruth.page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    ruth.audit()
    ruth.press("Frame the scene", "Dusk at the diner.")
    zoe.move("Table talk", "Back in five.")
    ruth.move("Challenge Bob", "Who gets the keys?")
    bob.move("Accept")
    bob.page.click("#more-4")
    bob.button("X-card").wait_for()
    bob.audit()
    zoe.move("Root for Bob")

    def waits():
        return ruth.page.request.get(f"{home}download.json").json()["waits"]

    while owed := waits():
        answer = ANSWERS.get(owed[0]["kind"], ("Narrate", "It ends in the car park."))
        player = guests[owed[0]["seat"] - 1]
        if owed[0]["kind"] == "rescue":
            player.look()
            answer = (player.page.locator("button[value^=norescue]").first.inner_text(),)
        player.move(*answer)

    for path in ("posts/2/edit/", "posts/2/", "public/", "dice/", "../search/?q=keys", "story/"):
        bob.page.goto(home + path)
        bob.audit()
    bob.sees("The End.")
    bob.page.context.clear_cookies()
    bob.page.goto(link)
    bob.sees("This film has begun")
    bob.audit()


def test_a_conflict_is_played_without_javascript(cinema, guest):
    ruth, bob, zoe = open_scene(cinema, guest, "plain", java_script_enabled=False)
    ruth.press("Preview", "Who gets the *keys*?")
    assert ruth.page.inner_text("#preview em") == "keys"
    ruth.press("Challenge Bob")
    zoe.move("Stand with Ruth")
    bob.move("Accept", "Over my dead body.")
    assert bob.page.locator(".roll .die").count() == 3


def test_news_arrives_by_itself_and_never_costs_a_player_their_typing(cinema, guest):
    ruth, bob, zoe = open_scene(cinema, guest, "live")
    bob.page.fill("[name=text]", "I reach for the *shotgun*")
    bob.button("Preview").click()
    bob.page.wait_for_selector("#preview em")
    bob.sees("Saved")
    bob.page.click("#more-4")
    bob.button("Object to post 4").wait_for()

    zoe.move("Post to the story", "I lock the door.")
    bob.sees("I lock the door.")
    assert bob.button("Object to post 4").is_visible()
    assert bob.page.is_hidden("#moved-on")

    moment = bob.page.input_value("[name=moment]")
    ruth.move("Challenge Bob", "Who gets the keys?")
    bob.look()
    bob.sees("The film has moved on while you were writing.")
    assert bob.page.input_value("[name=moment]") == moment
    bob.press("Show my moves now")
    assert bob.page.input_value("[name=text]") == "I reach for the *shotgun*"

    zoe.move("Stay out")
    bob.press("Accept")
    bob.sees("I reach for the shotgun")
    assert bob.page.input_value("[name=text]") == ""
    assert bob.page.locator(".roll .die").count() == 2
