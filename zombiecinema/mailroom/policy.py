"""How the `email` package writes our mail, and reads it back."""

from email.headerregistry import BaseHeader, HeaderRegistry
from email.policy import EmailPolicy
from functools import cache, lru_cache
from typing import Any

# SMTP allows 998 characters, a header's name included.
LONGEST_LINE = 900
SHORT_LINE = 78
UNFOLDED = {"message-id", "in-reply-to", "references", "list-id", "list-unsubscribe"}


class Policy(EmailPolicy):
    """Python folds a long id or link into encoded words, which no client would follow."""

    def fold_binary(self, name: str, value: str) -> bytes:
        if name.lower() in UNFOLDED:
            gap = " " if len(value) < LONGEST_LINE else "\r\n "
            return f"{name}: {gap.join(value.split())}\r\n".encode("ascii", "replace")
        # Folding would only go through it word by word, to find that it fits as it is.
        line = f"{name}: {value}"
        if len(line) <= SHORT_LINE and line.isascii() and line.isprintable() and "=?" not in line:
            return f"{line}\r\n".encode()
        return super().fold_binary(name, value)


class Headers(HeaderRegistry):
    """The standard registry builds a class for every header, and parses equal ones anew."""

    @cache  # noqa: B019 (there is one registry)
    def __getitem__(self, name: str) -> type[BaseHeader]:
        return super().__getitem__(name)

    def __call__(self, name: str, value: Any) -> BaseHeader:
        return self._parsed(name, value) if type(value) is str else super().__call__(name, value)

    @lru_cache(256)  # noqa: B019
    def _parsed(self, name: str, value: str) -> BaseHeader:
        return super().__call__(name, value)


HEADERS = Headers()
POLICY = Policy(linesep="\r\n", cte_type="7bit", header_factory=HEADERS)
READING = EmailPolicy(header_factory=HEADERS)
