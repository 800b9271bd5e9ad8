"""How each chat service is written to, and how players' words stay mere text there."""

import re
from abc import ABC, abstractmethod
from datetime import UTC, datetime

from games.lexicon.times import show_time
from games.models import Chat

# Where a service would see a mention, a link or an emoji's code. An invisible space parts each.
ALIVE = re.compile(r"@|:(?=[^\s\d])|(?<=\w)\.(?=[^\W\d]{2})|(?<=\d\.\d)(?=\d{0,2}\.\d)")
MARKDOWN = re.compile(r"[\\*_~`|\[\]#$]|^ *[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]", re.M)
CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
# Slack has no escapes, so these look alike and mean nothing.
HARMLESS = str.maketrans("*_~`", "∗＿∼ˋ")


class Dialect(ABC):
    # The most characters in a message.
    longest: int

    def text(self, words: str) -> str:
        """Returns the words so that they ping nobody, link nowhere, and format nothing."""
        return self._escaped(ALIVE.sub("\\g<0>\u200b", CONTROLS.sub(" ", words)))

    def fits(self, message: str) -> bool:
        """An emoji may count twice."""
        return len(message.encode("utf-16-le")) // 2 <= self.longest

    def bold(self, text: str) -> str:
        return f"**{text}**"

    def mention(self, chat_id: str) -> str:
        return f"<@{chat_id}>"

    def link(self, url: str) -> str:
        return f"<{url}>"

    @abstractmethod
    def time(self, moment: datetime) -> str:
        """Returns a time as each reader's own, where the service can do that."""

    def payload(self, message: str, mentioned: list[str]) -> dict[str, object]:
        return {"text": message, "unfurl_links": False, "unfurl_media": False}

    @abstractmethod
    def _escaped(self, words: str) -> str: ...


class Discord(Dialect):
    longest = 2000
    SUPPRESS_EMBEDS = 4

    def time(self, moment: datetime) -> str:
        return f"<t:{int(moment.timestamp())}:f>"

    def payload(self, message: str, mentioned: list[str]) -> dict[str, object]:
        allowed = {"parse": [], "users": mentioned}
        return {"content": message, "allowed_mentions": allowed, "flags": self.SUPPRESS_EMBEDS}

    def _escaped(self, words: str) -> str:
        return re.sub(r"[<>]", r"\\\g<0>", _without_markdown(words))


class Slack(Dialect):
    longest = 4000

    def bold(self, text: str) -> str:
        return f"*{text}*"

    def time(self, moment: datetime) -> str:
        seconds, fallback = int(moment.timestamp()), show_time(moment, UTC)
        return f"<!date^{seconds}^{{date_short}} {{time}}|{fallback}>"

    def _escaped(self, words: str) -> str:
        return words.translate(ENTITIES).translate(HARMLESS)


class LikeSlack(Dialect):
    """Takes Slack's request, but reads Markdown and mentions people by name."""

    longest = 4000

    def mention(self, chat_id: str) -> str:
        return f"@{chat_id}"

    def link(self, url: str) -> str:
        return url

    def time(self, moment: datetime) -> str:
        return show_time(moment, UTC)

    def _escaped(self, words: str) -> str:
        return _without_markdown(words).translate(ENTITIES)


DIALECTS: dict[str, Dialect] = {
    Chat.Service.DISCORD: Discord(),
    Chat.Service.SLACK: Slack(),
    Chat.Service.LIKE_SLACK: LikeSlack(),
}


def _without_markdown(words: str) -> str:
    return MARKDOWN.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", words)
