"""A visitor who plays the practice film by what its page says."""

import re
from html import unescape
from unittest import mock

from games.models import Game
from tests.views.visitor import Visitor

START = {"en": "Start the practice film", "de": "Übungsfilm starten"}
EXAMPLE = {"en": "Fill in an example", "de": "Ein Beispiel einsetzen"}


class Learner(Visitor):
    def __init__(self, player=None, language="en", dice=0):
        super().__init__(player)
        self.speak(language)
        with mock.patch("games.actions.lobby.new_seed", return_value=f"{dice:064x}"):
            self.page = self.open("/practice/").press(START[language])
        self.home = self.page.response.request["PATH_INFO"]

    @property
    def game(self):
        return Game.objects.get(slug=self.home.split("/")[2])

    @property
    def hint(self):
        found = re.search(r'id="hint-words">(.*?)</p>', self.page.html, re.S)
        return unescape(found[1]) if found else ""

    @property
    def hinted(self):
        """The labels of the buttons that the hint names."""
        return re.findall(r"[“„](.+?)[”“]", self.hint)

    def speak(self, language):
        self.language = language
        self.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language

    def reload(self):
        self.page = self.open()

    def press(self, label, **fields):
        self.page = self.page.press(label, **fields)
        return self.page

    def send(self, option="", text="", **fields):
        self.page = self.page.post(f"{self.home}move/", option=option, text=text, **fields)
        return self.page

    def follow_the_hint(self):
        """Empties the box, where a refused command may be left, and does as the hint says."""
        self.page.fields["text"] = [""]
        if example := next((each for each in EXAMPLE.values() if each in self.page.buttons), None):
            self.press(example)
        self.press(self.hinted[0])
        assert re.findall(r'notice error".*?>(.*?)<', self.page.html) == [], self.page.typed

    def follow_hints(self, until="Practice complete"):
        for move in range(40):
            if until in self.page:
                return self
            # In words of their own, which is a page quicker than with the example.
            has_words = EXAMPLE[self.language] in self.page.buttons
            text = f"Line {move} of my own." if has_words else ""
            assert "notice error" not in self.press(self.hinted[0], name="Ruth", text=text).html
        raise AssertionError(f"never saw {until!r}")
