"""Walks a site's links, and submits each form that it finds: untouched, and filled in."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from tests.e2e.site import PATIENCE

BUTTONS = """() => [...document.querySelectorAll("button, input[type=submit]")].map(button =>
    button.type === "submit" && button.form && !button.disabled && !button.closest("[hidden]") && {
        action: button.getAttribute("formaction") ? button.formAction
            : new URL(button.form.getAttribute("action") ?? "", location).href,
        fields: button.form.id || [...new Set([...button.form.elements].map(f => f.name))].join(),
        name: button.name,
        value: button.value,
    })"""

# Returns the fields that the browser rejects, or else sends the form.
SUBMIT = """([index, fill, address]) => {
    const button = document.querySelectorAll("button, input[type=submit]")[index];
    const form = button.form;
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    form.noValidate = false;
    const soon = new Date(Date.now() + 3 * 864e5).toISOString();
    const samples = {
        email: address, password: "a long and unusual phrase", date: soon.slice(0, 10),
        time: "22:00", number: "4", url: "https://example.com/", search: "diner",
    };
    for (const field of fill ? form.elements : []) {
        if (field.readOnly || field.disabled || field.type === "hidden") continue;
        if (field.type === "checkbox") field.checked = true;
        else if (field.type === "radio") field.checked ||= field.validity.valueMissing;
        else if (field.options) field.selectedIndex = field.value ? field.selectedIndex
            : Math.min(1, field.length - 1);
        else if (field.matches("input:not([type=submit]), textarea") && !field.value) {
            const wantsAddress = /address|email/.test(field.name);
            field.value = samples[field.type] ?? (wantsAddress ? address : "Words at the diner");
        }
    }
    const hasWords = (select) => /\\p{L}/u.test(select.selectedOptions[0]?.text ?? "");
    const rejected = [...form.elements].filter(f => f.willValidate && !f.validity.valid).map(f => ({
        name: f.name,
        // All that a person could be asked to do: fill in what is plainly still empty.
        fair: f.validity.valueMissing && f.checkVisibility() && !(f.options && hasWords(f)),
    }));
    if (!rejected.length) setTimeout(() => form.requestSubmit(button));
    return rejected;
}"""


def route_of(url):
    try:
        return resolve(urlsplit(url).path).view_name
    except Resolver404:
        return None


class Walker:
    """Before each submission it puts the database and the cookies back, so any form may be sent."""

    def __init__(self, site, follows_links=True):
        self.site, self.follows_links = site, follows_links
        self.database = Path(site.env["DATA_DIR"], "zombiecinema.sqlite3")
        self.visited, self.pressed, self.untouched = set(), set(), set()
        # Each target, and whether it took an untouched form too.
        self.sent = {}
        self.faults = []

    def walk(self, visitor, url):
        """Submits the new forms on this page, on those it links to, and on those they lead to."""
        page = visitor.page
        if (status := page.goto(url.partition("#")[0]).status) >= 400:
            self.faults.append(f"{url}: {status}")
        url = page.url
        self.visited.add(route_of(url))
        links = page.eval_on_selector_all("a[href]", "links => links.map(a => a.href)")
        buttons = page.evaluate(BUTTONS)
        restore = self._remember(visitor)
        for index, button in enumerate(buttons):
            if not button:
                continue
            form = route_of(button["action"]), button["fields"]
            kind = *form, button["name"], re.match(r"[a-z]*", button["value"])[0]
            if kind in self.pressed:
                continue
            self.pressed.add(kind)
            for fill in (True,) if form in self.untouched else (False, True):
                self.untouched.add(form)
                self._submit(visitor, url, index, fill, kind)
                restore()
        for link in links if self.follows_links else ():
            if isinstance(link, str) and link.startswith(self.site.url):
                self._follow(visitor, link)

    def _follow(self, visitor, link):
        if route_of(link) in self.visited:
            return
        self.visited.add(route_of(link))
        headers = visitor.page.request.get(link).headers
        if "text/html" in headers.get("content-type", "") and "content-disposition" not in headers:
            self.walk(visitor, link)

    def _submit(self, visitor, url, index, fill, kind):
        page, answers = visitor.page, []
        page.goto(url.partition("#")[0])

        def note(response):
            if response.request.is_navigation_request() and response.frame == page.main_frame:
                answers.append(response)

        page.on("response", note)
        page.evaluate("window.unsent = true")
        rejected = page.evaluate(SUBMIT, [index, fill, "someone.new@example.com"])
        if not rejected:
            page.wait_for_function("() => !window.unsent && document.readyState === 'complete'")
        page.remove_listener("response", note)

        how = f"{kind} on {url}, {'filled in' if fill else 'untouched'}"
        unfair = [field["name"] for field in rejected if fill or not field["fair"]]
        self.faults += [f"{how}: the browser rejects {name}" for name in unfair]
        self.faults += [f"{how}: {each.status}" for each in answers if each.status >= 400]
        if answers:
            self.sent[kind[0]] = self.sent.get(kind[0], False) or not fill
        if self.follows_links and fill and answers and answers[-1].request.method == "GET":
            self._look_around(visitor)

    def _look_around(self, visitor):
        """Some pages and forms exist only after another form was sent."""
        here = visitor.page.url
        forms = (b for b in visitor.page.evaluate(BUTTONS) if b)
        if any((route_of(b["action"]), b["fields"]) not in self.untouched for b in forms):
            self.walk(visitor, here)

    def _remember(self, visitor):
        saved, cookies = sqlite3.connect(":memory:"), visitor.context.cookies()
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as live:
            live.backup(saved)

        def restore():
            # So that none of the page's own requests meets half of this.
            visitor.page.goto("about:blank")
            with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as live:
                saved.backup(live)
            visitor.context.clear_cookies()
            visitor.context.add_cookies(cookies)

        return restore
