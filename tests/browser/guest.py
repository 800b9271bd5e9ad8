"""A person at a real browser."""

from axe_playwright_python.sync_playwright import Axe

from tests.e2e.site import PATIENCE, until


class Guest:
    def __init__(self, browser, site, relay, address, **options):
        self.relay, self.address = relay, address
        self.live = options.get("java_script_enabled", True)
        self.context = browser.new_context(base_url=site.url, **options)
        self.errors = []
        self.new_tab()

    def new_tab(self, path=None):
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        if path:
            self.page.goto(path)

    @property
    def words(self):
        return self.page.input_value("#text")

    def write(self, text):
        self.page.fill("#text", text)

    def go_back(self):
        """Returns to the film page before the last press, and waits for it to renew its form."""
        self.page.go_back()
        until(lambda: self.page.input_value("[name=token]") != self.spent, "a new token")

    def sign_in(self, then):
        def submit(path, **fields):
            self.page.request.get(path)
            cookies = {each["name"]: each["value"] for each in self.page.context.cookies()}
            return self.page.request.post(
                path, form=fields | {"csrfmiddlewaretoken": cookies["csrftoken"]}
            )

        # Without drawing the pages, which are slow in a browser and have tests of their own.
        code = self.relay.next_code(self.address)
        submit("/accounts/login/", email=self.address)
        landing = submit("/accounts/login/code/", code=code())
        assert "/accounts/login/" not in landing.url, f"{self.address} is not signed in"
        self.page.goto(then)
        return self

    def button(self, label):
        return self.page.locator(f'button:text-is("{label}")')

    def press(self, label, text=None):
        if text is not None:
            self.page.fill("[name=text]", text)
        self.spent = self.page.evaluate("document.querySelector('[name=token]')?.defaultValue")
        with self.page.expect_navigation():
            self.button(label).click()
        assert "notice error" not in self.page.content()

    def move(self, label, text=None):
        """On the film as it stands now."""
        if self.live:
            self.look()
        else:
            self.page.reload()
        self.press(label, text)

    def cast(self, name):
        self.page.fill("[name=name]", name)
        self.press("Cast your character", "A regular at the diner.")

    def look(self):
        """Polls at once, as on coming back to the tab, until the page has all the news."""

        def is_fresh():
            self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
            return self.page.request.get(self.page.get_attribute("#poll", "hx-get")).status == 204

        until(is_fresh, "a live update")

    def sees(self, words):
        self.page.get_by_text(words).first.wait_for()

    def audit(self):
        violations = (
            Axe().run(self.page, options={"resultTypes": ["violations"]}).response["violations"]
        )
        grave = [each for each in violations if each["impact"] in ("serious", "critical")]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in grave] == []
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
