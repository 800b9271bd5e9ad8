"""The manifest, the service worker and the two pages. No real push service is ever asked."""

import json

import pytest

from tests.browser.test_in_a_browser import open_scene
from tests.channels.receiver import Phone, Receiver
from tests.e2e.site import Relay, Site, until

PAGE = "/accounts/notifications/"
PHONE = {"width": 360, "height": 740}
# Takes the place of the two calls that would reach the browser maker's service.
STAND_IN = """
const subscription = {{
  endpoint: "{address}",
  toJSON: () => ({{ endpoint: "{address}", keys: {{ p256dh: "{p256dh}", auth: "{auth}" }} }}),
  unsubscribe: async () => localStorage.removeItem("key"),
}};
PushManager.prototype.subscribe = async (options) => {{
  localStorage.key_given = options.applicationServerKey;
  localStorage.setItem("key", "made");
  return subscription;
}};
PushManager.prototype.getSubscription = async () => localStorage.getItem("key") && subscription;
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => ({ title, body, url: data.url }))"""


@pytest.fixture(scope="module")
def receiver(tmp_path_factory):
    with Receiver(tmp_path_factory.mktemp("receiver")) as receiver:
        yield receiver


@pytest.fixture(scope="module")
def cinema(browser, receiver, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Relay() as relay, Site(folder, EMAIL_URL=relay.url, **receiver.environment) as site:
        yield site, relay


def test_the_site_can_be_installed(guest):
    page = guest("reader@example.com").page
    page.goto("/")
    tools = page.context.new_cdp_session(page)
    manifest = tools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    measure = """async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.naturalWidth}x${image.naturalHeight}`;
    }"""
    icons = json.loads(manifest["data"])["icons"]
    assert [page.evaluate(measure, icon["src"]) for icon in icons] == ["192x192", *["512x512"] * 2]


def test_a_push_is_shown_and_leads_to_the_question_and_nothing_is_cached(cinema, guest, receiver):
    site, _ = cinema
    _ruth, bob, *_ = open_scene(cinema, guest, "push")
    site.sql("UPDATE accounts_player SET quiet_from = quiet_until")
    phone, page = Phone(receiver), bob.page
    bob.context.add_init_script(STAND_IN.format(**phone.subscription))
    bob.context.grant_permissions(["notifications"])
    page.set_viewport_size(PHONE)
    page.goto(PAGE)
    assert "key_given" in page.evaluate("PushManager.prototype.subscribe.toString()")
    bob.press("Notify me on this device")
    page.get_by_text("Notifications are on for this device.").wait_for()
    bob.audit()
    move = until(lambda: [each for each in phone.shown if "Your move" in each["title"]], "a push")[
        0
    ]
    assert phone.signed()[0] == page.evaluate("localStorage.key_given")

    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    until(lambda: page.evaluate("0") or workers, "the worker")
    push = {"origin": site.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(move)})
    [shown] = until(lambda: page.evaluate(SHOWN), "the notification")
    assert (shown["title"], shown["body"]) == (move["title"], move["body"])

    page.goto(move["page"])
    tap = """async () => {
      const [notification] = await self.registration.getNotifications();
      self.dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    }"""
    bob.context.service_workers[0].evaluate(tap)
    page.wait_for_url("**/#composer")
    assert page.evaluate("caches.keys()") == []

    bob.press("Sign out")
    assert page.evaluate("localStorage.getItem('key')") is None
    assert page.get_by_text("Sign in").first.is_visible()


def test_a_browser_that_blocks_notifications_is_told_why(guest):
    ann = guest("blocking@example.com", permissions=[])
    ann.context.add_init_script(STAND_IN.format(address="", p256dh="", auth=""))
    ann.context.add_init_script("Notification.requestPermission = async () => 'denied'")
    ann.sign_in(PAGE).button("Notify me on this device").click()
    ann.sees("Your browser blocks notifications")


def test_the_chat_page_shows_how_the_test_went(cinema, guest, receiver):
    ruth, *_ = open_scene(cinema, guest, "chat")
    ruth.page.set_viewport_size(PHONE)
    ruth.page.click("#pings summary")
    ruth.page.get_by_role("link", name="Chat channel").click()
    ruth.page.fill("#address", receiver.slack)
    ruth.press("Connect, and send a test")
    ruth.sees("our last message arrived")
    assert "This is a test" in receiver.said[0]
    ruth.audit()
