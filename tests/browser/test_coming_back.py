"""A player returns to a film that has gone on without them."""

from urllib.parse import urljoin

from tests.browser.test_in_a_browser import PHONE, open_scene
from tests.e2e.site import until

IN_VIEW = "e => { const r = e.getBoundingClientRect(); return r.top > 0 && r.bottom < innerHeight }"


def chatter(talker, remarks):
    names = ("csrfmiddlewaretoken", "token", "moment")
    form = {name: talker.page.input_value(f"#film [name={name}]") for name in names}
    for number in remarks:
        fields = form | {"option": "ooc", "text": f"Remark {number}."}
        talker.page.request.post(urljoin(talker.page.url, "move/"), form=fields, max_redirects=0)


def in_view(reader, selector):
    return reader.page.locator(selector).last.evaluate(IN_VIEW)


def unread(reader):
    """As the server has it."""
    html = reader.page.request.get(urljoin(reader.page.url, ".")).text()
    return int(html.partition('id="unread-count">')[2].partition("<")[0])


def read_on(reader, until_post):
    def has_arrived():
        reader.page.mouse.wheel(0, 400)
        reader.page.wait_for_timeout(100)
        return reader.page.locator(f"#post-{until_post}").count() and reader.page.evaluate(
            f"document.getElementById('post-{until_post}').getBoundingClientRect().top < 500"
        )

    until(has_arrived, f"post {until_post}")


def test_after_forty_posts_i_land_at_my_dice_and_read_on_to_the_end(cinema, guest):
    ruth, bob, zoe = open_scene(cinema, guest, "back", **PHONE)
    home = ruth.page.url
    read_on(ruth, 4)
    ruth.press("Challenge Bob", "Who gets the keys?")
    until(lambda: unread(ruth) == 0, "Ruth to have read it all")
    ruth.page.goto("/films/")

    bob.move("Accept")
    zoe.move("Stay out")
    until(lambda: in_view(zoe, ".rolled"), "the dice on the screen of whoever rolled them")
    bob.look()
    assert in_view(bob, ".rolled")
    chatter(zoe, range(40))

    ruth.page.goto(home)
    until(lambda: in_view(ruth, "#unread"), "the first unread event")
    assert in_view(ruth, ".rolled")
    assert in_view(ruth, "#to-read")
    assert 35 <= int(ruth.page.inner_text("#unread-count")) <= 40
    ruth.audit()

    ruth.press("Table talk", "I will catch up later.")
    ruth.page.wait_for_timeout(600)
    assert unread(ruth) >= 35
    assert in_view(ruth, "#to-read")

    with ruth.page.expect_navigation():
        ruth.page.click("#to-read a")
    left = int(ruth.page.inner_text("#unread-count"))
    chatter(zoe, [40])
    ruth.look()
    assert ruth.page.get_attribute("#thread", "data-posts") == "47"
    read_on(ruth, 30)
    until(lambda: 0 < int(ruth.page.inner_text("#unread-count")) < left - 15, "the count to fall")
    read_on(ruth, 47)
    until(lambda: unread(ruth) == 0, "everything to be read")
    assert ruth.page.locator("#thread .post", has_text="Remark").count() >= 36
    assert ruth.page.is_hidden("#to-read")


def test_quiet_tabs_poll_less_and_hidden_ones_not_at_all(cinema, guest):
    ruth, *_ = open_scene(cinema, guest, "idle")
    ruth.page.clock.install()
    ruth.page.reload()
    # Counted where they start, since the clock runs far faster than the network.
    ruth.page.evaluate(
        "window.looks = 0; addEventListener('htmx:beforeRequest', e => {"
        " looks += 1; e.preventDefault() })"
    )

    def looks_in(minutes):
        ruth.page.evaluate("looks = 0")
        ruth.page.clock.run_for(minutes * 60_000)
        return ruth.page.evaluate("looks")

    assert 11 <= looks_in(1) <= 13
    looks_in(10)
    assert 9 <= looks_in(10) <= 11
    ruth.page.keyboard.press("Shift")
    assert 11 <= looks_in(1) <= 13
    ruth.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    assert looks_in(10) == 0
