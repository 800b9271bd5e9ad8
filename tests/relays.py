"""An SMTP server on loopback that refuses as providers do, at any stage of a session."""

from aiosmtpd.smtp import AuthResult

from tests.e2e.site import Relay

GMAIL_CAP = (
    "550-5.4.5 Daily user sending limit exceeded. For more information on Gmail\r\n"
    "550 5.4.5 sending limits go to https://support.google.com/a/answer/166852 - gsmtp"
)
MICROSOFT_CAP = (
    "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; "
    "Failed to process message due to a permanent exception"
)
ICLOUD_CAP = "550 5.7.1 You have exceeded your daily sending limit. Please try again later."
GMX_CAP = (
    "550-Requested action not taken: mailbox unavailable\r\n"
    "550 Failure sending mail. Try again later"
)
HANG_UP = "hang up"


class Provider(Relay):
    """`refuse` sets its answer at one stage. With a password, it wants a sign-in."""

    def __init__(self, password=None, **options):
        if password:
            options |= {"authenticator": self.sign_in, "auth_require_tls": False}
        super().__init__(**options)
        self.password = password
        self.sessions = self.sign_ins = self.tries = 0
        self.relent()

    def refuse(self, stage, answer, only=None):
        self.stage, self.answer, self.only = stage, answer, only

    def relent(self):
        self.refuse(None, None)

    @property
    def recipients(self):
        return [mail["To"] for mail in self.mails]

    def sign_in(self, server, session, envelope, mechanism, login):
        self.sign_ins += 1
        if login.password == self.password.encode():
            return AuthResult(success=True)
        quoted = ascii(login.password.decode())
        return AuthResult(success=False, handled=False, message=f"535 5.7.8 {quoted} is wrong")

    def answer_at(self, stage, server, address=None):
        if stage != self.stage or (self.only and address not in self.only):
            return None
        if self.answer == HANG_UP:
            server.transport.abort()
        return self.answer

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        self.sessions += 1
        session.host_name = hostname
        return [answer] if (answer := self.answer_at("HELO", server)) else responses

    async def handle_HELO(self, server, session, envelope, hostname):
        return self.answer_at("HELO", server) or "250 OK"

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.tries += 1
        if answer := self.answer_at("MAIL", server):
            return answer
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        answer = self.answer_at("RCPT", server, address)
        return answer or await super().handle_RCPT(server, session, envelope, address, options)

    async def handle_DATA(self, server, session, envelope):
        answer = self.answer_at("DATA", server, envelope.rcpt_tos[0])
        return answer or await super().handle_DATA(server, session, envelope)
