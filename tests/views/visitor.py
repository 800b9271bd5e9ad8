"""A player with a browser that has no JavaScript: they see a page, and press its buttons."""

from html.parser import HTMLParser
from urllib.parse import urldefrag

from django.test import Client


class Page(HTMLParser):
    def __init__(self, client, response):
        super().__init__()
        self.client, self.response = client, response
        self.html = response.content.decode()
        self.fields, self.buttons, self.by_id = {}, {}, {}
        self._words, self._inside, self._action = [], None, ""
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    def __contains__(self, words):
        return words in self.text

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.by_id[attributes.get("id")] = attributes
        ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        if tag == "form":
            self._action = attributes.get("action") or self.response.request["PATH_INFO"]
        elif tag == "input" and "name" in attributes and ticked:
            self.fields.setdefault(attributes["name"], []).append(attributes.get("value") or "")
        elif tag == "select":
            self._select = attributes["name"]
        elif tag == "option" and ("selected" in attributes or self._select not in self.fields):
            self.fields[self._select] = [attributes["value"]]
        elif tag in ("button", "textarea"):
            self._inside = attributes, len(self._words)

    def handle_endtag(self, tag):
        if tag in ("button", "textarea"):
            attributes, start = self._inside
            content = "".join(self._words[start:])
            if tag == "textarea":
                self.fields[attributes.get("name", "")] = [content.removeprefix("\n")]
            else:
                self.buttons.setdefault(content.strip(), {"formaction": self._action} | attributes)

    def handle_data(self, data):
        self._words.append(data)

    @property
    def typed(self):
        return self.fields["text"][0]

    @property
    def options(self):
        return {b["value"] for b in self.buttons.values() if b.get("name") == "option"}

    def press(self, label, **fields):
        button = self.buttons[label]
        pressed = {button["name"]: button["value"]} if "name" in button else {}
        return self.post(button["formaction"], **pressed | fields)

    def post(self, url, **fields):
        response = self.client.post(urldefrag(url).url, self.fields | fields, follow=True)
        return Page(self.client, response)

    def poll(self):
        return Page(self.client, self.client.get(self.by_id["poll"]["hx-get"]))


class Visitor:
    def __init__(self, player, home=""):
        self.client, self.home = Client(), home
        if player:
            self.client.force_login(player)

    def open(self, path=""):
        url = path if path.startswith("/") else self.home + path
        return Page(self.client, self.client.get(url, follow=True))

    def press(self, label, **fields):
        return self.open().press(label, **fields)


def visit(table, seat):
    return Visitor(table.player(seat), table.game.get_absolute_url())
