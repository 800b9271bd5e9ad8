from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from zombiecinema.mailroom import outbox


class OutboxBackend(BaseEmailBackend):
    """Account mail takes the same road as game mail, so no request waits for the relay."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for mail in email_messages:
            alternatives = getattr(mail, "alternatives", [])
            html = next((body for body, kind in alternatives if kind == "text/html"), "")
            for to in mail.recipients():
                outbox.post(outbox.new_message(to, str(mail.subject), str(mail.body), html))
        return len(email_messages)
