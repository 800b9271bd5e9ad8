"""One mail, as the page shows it."""

import html
import re
from email.message import EmailMessage
from email.utils import parseaddr
from functools import cached_property
from urllib.parse import parse_qs, unquote, urlencode, urlsplit

from games.models import Seat
from zombiecinema.mailbox.boxes import in_words
from zombiecinema.mailroom.keys import TAG
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import is_marker

# Enough for HTML that came from our own templates and sanitiser.
MAILTO = re.compile(r'<a href="(mailto:[^"]*)"')


class Mail:
    def __init__(self, row: OutgoingMail) -> None:
        self.row = row

    @cached_property
    def message(self) -> EmailMessage:
        return self.row.message()

    @cached_property
    def text(self) -> str:
        return self.row.body()

    @cached_property
    def html(self) -> str:
        return self.row.body("html")

    @cached_property
    def seat(self) -> Seat | None:
        return Seat.objects.select_related("game").filter(letters__mail=self.row).first()

    @property
    def reply_to(self) -> str:
        return parseaddr(self.message.get("Reply-To", ""))[1]

    @property
    def owes(self) -> list[str]:
        kinds = self.message.get("X-Zombie-Cinema-Owes", "nothing")
        return [] if kinds == "nothing" else in_words(kinds.split(","))

    @property
    def preview(self) -> str:
        """The mail's text on one line, without the marker that opens every game mail."""
        lines = (line for line in self.text.splitlines() if not is_marker(line))
        return " ".join(TAG.sub("", " ".join(lines)).split())

    @cached_property
    def moves(self) -> list[str]:
        commands = (self._command(link) for link in MAILTO.findall(self.html))
        return [command for command in dict.fromkeys(commands) if command]

    def with_move(self, command: str, text: str) -> str:
        """The text under this command, which replaces one that was chosen before."""
        first, _, rest = text.partition("\n")
        return f"{command}\n{rest if first.strip() in self.moves else text}"

    def html_for_frame(self, page: str) -> str:
        """The mail's HTML, with moves that lead to the reply box and links that leave the frame."""

        def relink(link: re.Match[str]) -> str:
            if not (command := self._command(link[1])):
                return link[0]
            query = urlencode({"mail": self.row.pk, "move": command})
            return f'<a data-move="{html.escape(command)}" href="{page}?{html.escape(query)}"'

        return MAILTO.sub(relink, self.html).replace("<head>", '<head><base target="_blank">', 1)

    def _command(self, link: str) -> str:
        parts = urlsplit(html.unescape(link))
        if unquote(parts.path) != self.reply_to:
            return ""
        return parse_qs(parts.query).get("body", [""])[0].partition("\n")[0].strip()
