"""How often something may be done. Counted from rows, so every process sees the same.

allauth's limiter guards signing in. It needs a request, which a mail has not, and it can't take
a count back when the transaction around it fails.
"""

from dataclasses import dataclass, field
from datetime import timedelta
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from zombiecinema.accounts.models import Use
from zombiecinema.selects import changes

COUNT_ONE = """
    INSERT INTO accounts_use ("key", until) SELECT %s, %s
    WHERE %s OR (SELECT COUNT(*) FROM accounts_use WHERE "key" = %s AND until > %s) < %s"""


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    within: timedelta
    # Whom this process has turned away, and not let in since.
    _refused: set[object] = field(default_factory=set, compare=False, repr=False)

    def reached(self, who: object) -> bool:
        uses = Use.objects.filter(key=self._key(who), until__gt=timezone.now())
        return settings.RATE_LIMITS and uses.count() >= self.most

    def still_refuses(self, who: object) -> bool:
        """Whether they were turned away, and would be again. For anyone else it costs no query."""
        return who in self._refused and self.reached(who)

    def allows(self, who: object) -> bool:
        """Counts one use, if there is room for it."""
        key, now, is_off = self._key(who), timezone.now(), not settings.RATE_LIMITS
        if not changes(COUNT_ONE, key, now + self.within, is_off, key, now, self.most):
            self._refused.add(who)
            return False
        self._refused.discard(who)
        return True

    def _key(self, who: object) -> str:
        return salted_hmac(self.name, str(who), algorithm="sha256").hexdigest()


MOVES = Limit("moves", 200, timedelta(minutes=1))
PREVIEWS = Limit("previews", 60, timedelta(minutes=1))
FILMS = Limit("films", 30, timedelta(days=1))
PRACTICE = Limit("practice films", 20, timedelta(hours=1))
ALL_PRACTICE = Limit("all practice films", 300, timedelta(hours=1))
INVITATIONS_SENT = Limit("invitations sent", 50, timedelta(days=1))
INVITATIONS_RECEIVED = Limit("invitations received", 20, timedelta(days=1))
COMMENTS = Limit("comments", 30, timedelta(hours=1))
SHARING_ASKED = Limit("sharing asked", 3, timedelta(days=1))
LINKS_PASSED_ROUND = Limit("links passed round", 10, timedelta(days=1))
LINKS_SHUT = Limit("links shut", 10, timedelta(days=1))
TEST_MESSAGES = Limit("test messages", 20, timedelta(hours=1))
CHAT_NOTES = Limit("chat notes", 5, timedelta(days=1))
REPORTS_SENT = Limit("reports sent", 5, timedelta(hours=1))
REPORTS_RECEIVED = Limit("reports received", 50, timedelta(days=1))


def visitor(request: HttpRequest) -> str:
    """Whom to count when nobody is signed in. With IPv6 one household has a whole /64."""
    address: str = request.META["REMOTE_ADDR"]
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address
