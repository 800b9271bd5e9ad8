"""Speaks SMTP to the relay of EMAIL_URL."""

import hmac
import smtplib
import ssl
from base64 import b64decode, b64encode
from contextlib import suppress

from django.conf import settings

from zombiecinema.environment import Relay
from zombiecinema.mailroom.passwords import plain_credentials, without_password
from zombiecinema.mailroom.refusals import Refusal, Stage

SOCKET_SECONDS = 15
# A relay may scan a message before it answers, and hanging up then would send it twice.
HAND_OVER_SECONDS = 120
LONGEST_ANSWER = 1000
SIGNED_IN = (235, 503)
GO_ON = 334
UNKNOWN_METHOD = (500, 501, 502, 504)


class Session:
    """One connection, opened when a mail needs it."""

    def __init__(self, relay: Relay) -> None:
        self.relay = relay
        self.connection: smtplib.SMTP | None = None
        self.stage = Stage.CONNECTING

    def send(self, to: str, raw: bytes) -> Refusal | None:
        """Hands one mail over. Returns the refusal, if the relay did not take it."""
        if not to.isascii():
            return Refusal(Stage.RECIPIENT, 553, "5.1.3 SMTP can't carry this address")
        try:
            self._hand_over(self.connection or self._connect(), to, raw)
        except smtplib.SMTPResponseException as answer:
            refusal = self._refusal(answer.smtp_code, answer.smtp_error)
        except (OSError, ValueError) as problem:
            refusal = self._refusal(None, str(problem) or type(problem).__name__)
        else:
            return None
        if refusal.before_any_mail or refusal.code is None or not self._start_over():
            self.close()
        return refusal

    def close(self) -> None:
        if self.connection:
            with suppress(OSError):
                _set_timeout(self.connection, SOCKET_SECONDS)
                self.connection.quit()
            self.connection.close()
            self.connection = None

    def _connect(self) -> smtplib.SMTP:
        relay, self.stage = self.relay, Stage.CONNECTING
        our_name = settings.MAIL_ADDRESS.partition("@")[2]
        if relay.scheme == "smtp+ssl":
            tls = ssl.create_default_context()
            self.connection = smtplib.SMTP_SSL(
                relay.host, relay.port, our_name, timeout=SOCKET_SECONDS, context=tls
            )
        else:
            self.connection = smtplib.SMTP(relay.host, relay.port, our_name, SOCKET_SECONDS)
        if relay.scheme == "smtp+tls":
            self.connection.starttls(context=ssl.create_default_context())
        self.connection.ehlo_or_helo_if_needed()
        if relay.user:
            self.stage = Stage.SIGNING_IN
            _sign_in(self.connection, relay)
        return self.connection

    def _hand_over(self, connection: smtplib.SMTP, to: str, raw: bytes) -> None:
        _set_timeout(connection, HAND_OVER_SECONDS)
        self.stage = Stage.SENDER
        size = [f"SIZE={len(raw)}"] if connection.has_extn("size") else []
        _expect_ok(connection.mail(settings.MAIL_ADDRESS, size))
        self.stage = Stage.RECIPIENT
        _expect_ok(connection.rcpt(to))
        self.stage = Stage.DATA
        _expect_ok(connection.data(raw))

    def _start_over(self) -> bool:
        """Says whether the connection can take another mail."""
        try:
            return self.connection is not None and self.connection.rset()[0] == 250
        except OSError:
            return False

    def _refusal(self, code: int | None, words: bytes | str) -> Refusal:
        text = words.decode(errors="replace") if isinstance(words, bytes) else words
        text = " ".join(text.replace("\0", "").split())[:LONGEST_ANSWER]
        # Only a sign-in can be quoted back, and other answers must keep the words that they have.
        if self.stage is Stage.SIGNING_IN:
            text = without_password(text, self.relay)
        return Refusal(self.stage, code if code and code > 0 else None, text)


def _expect_ok(answer: tuple[int, bytes]) -> None:
    if not 200 <= answer[0] < 300:
        raise smtplib.SMTPResponseException(*answer)


def _set_timeout(connection: smtplib.SMTP, seconds: int) -> None:
    if connection.sock:
        connection.sock.settimeout(seconds)


def _sign_in(connection: smtplib.SMTP, relay: Relay) -> None:
    """Signs in once. smtplib's login takes only ASCII, and repeats a wrong password."""
    methods = ["PLAIN", "LOGIN"]
    # Without TLS, only CRAM-MD5 keeps the password off the wire.
    methods.insert(0 if relay.scheme == "smtp" else 2, "CRAM-MD5")
    offered = connection.esmtp_features.get("auth", "").upper().split()
    if not (methods := [method for method in methods if method in offered]):
        raise smtplib.SMTPNotSupportedError(
            "It offers no sign-in by password. Many relays do only over smtp+tls:// or smtp+ssl://."
        )
    for method in methods:
        code, words = _authenticate(connection, method, relay)
        if code in SIGNED_IN:
            return
        # Some relays offer CRAM-MD5 for accounts that can't use it.
        if code not in UNKNOWN_METHOD and method != "CRAM-MD5":
            break
    raise smtplib.SMTPAuthenticationError(code, words)


def _authenticate(connection: smtplib.SMTP, method: str, relay: Relay) -> tuple[int, bytes]:
    credentials = plain_credentials(relay)
    if method == "PLAIN":
        return connection.docmd("AUTH", f"PLAIN {b64encode(credentials).decode()}")
    _, user, password = credentials.split(b"\0", 2)
    code, words = connection.docmd("AUTH", method)
    answers = [user, password]
    if method == "CRAM-MD5" and code == GO_ON:
        answers = [user + b" " + hmac.new(password, b64decode(words), "md5").hexdigest().encode()]
    for answer in answers:
        if code == GO_ON:
            code, words = connection.docmd(b64encode(answer).decode())
    return code, words
