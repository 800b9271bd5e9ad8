"""Mailed codes, which prove that someone reads an address. The session keeps the one sent last."""

import time
from dataclasses import asdict, dataclass, replace
from typing import Self

from django.conf import settings
from django.http import HttpRequest


@dataclass(frozen=True)
class MailedCode:
    address: str
    code: str
    until: float
    tries: int
    # Whoever asked for it did not type the address, and is not to learn it.
    discreet: bool = False

    @classmethod
    def fresh(cls, address: str, code: str, discreet: bool = False) -> Self:
        until = time.time() + settings.ACCOUNT_LOGIN_BY_CODE_TIMEOUT
        return cls(address, code, until, settings.ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS, discreet)

    @classmethod
    def awaited(cls, request: HttpRequest, key: str) -> Self | None:
        """The code kept under this session key, unless its time or its tries have run out."""
        if key not in request.session:
            return None
        kept = cls(**request.session[key])
        return kept if kept.tries > 0 and time.time() <= kept.until else None

    def keep(self, request: HttpRequest, key: str) -> None:
        request.session[key] = asdict(self)

    def after_wrong_try(self) -> Self:
        return replace(self, tries=self.tries - 1)
