"""Keeps the API's answers, so that a request sent again under its Idempotency-Key counts once."""

import json
from dataclasses import dataclass
from http import HTTPStatus

from django.utils.crypto import salted_hmac

from zombiecinema.accounts.models import ApiAnswer, Player


@dataclass(frozen=True)
class Answer:
    status: int
    body: str


@dataclass(frozen=True)
class Attempt:
    """One sending of a request. Look and keep under one lock, or two in a race would both count."""

    player: Player
    route: str
    # Without a key, every attempt counts.
    key: str
    content: str
    # A fresher moment makes no new request of one that was played, but does of a refused one.
    moment: str = ""

    def first_answer(self) -> Answer | None:
        """Returns what this very request was answered before, if it was."""
        row = self._row()
        if row and row.request == self._request(row.status):
            return Answer(row.status, row.body)
        return None

    def key_is_spent(self) -> bool:
        """Whether a request with this key has taken effect. A refused one leaves its key free."""
        row = self._row()
        return row is not None and row.status < HTTPStatus.BAD_REQUEST

    def keep(self, answer: Answer, anonymous: bool = False) -> Answer:
        """Stores the answer, unless it only says to come back later. Returns it."""
        if self.key and answer.status != HTTPStatus.TOO_MANY_REQUESTS and not self.key_is_spent():
            values = {
                "request": self._request(answer.status),
                "player": None if anonymous else self.player,
                "status": answer.status,
                "body": answer.body,
            }
            ApiAnswer.objects.update_or_create(key=self._digest(), defaults=values)
        return answer

    def _row(self) -> ApiAnswer | None:
        return ApiAnswer.objects.filter(key=self._digest()).first() if self.key else None

    def _request(self, status: int) -> str:
        return self._digest(self.content, self.moment if status >= HTTPStatus.BAD_REQUEST else "")

    def _digest(self, *more: str) -> str:
        facts = json.dumps([self.player.pk, self.route, self.key, *more])
        return salted_hmac("api answer", facts, algorithm="sha256").hexdigest()
