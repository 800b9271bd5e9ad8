"""Our own real mails, quoted the way each major client does it."""

import re

import pytest

from tests.mailroom.reading import clients
from tests.mails import reply_to
from tests.table import PROSE
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import read

WRITTEN = (
    "— Not tonight, she says.\n\nOn Monday she wrote:\n\n> I am never coming back.\n\nThanks, Bob"
)


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_client_gives_back_only_what_was_newly_written(invite, monkeypatch, language):
    table = invite(language=language).cast().frame()
    table.reply(2, "/help")
    table.reply(3, f"{PROSE}\n/acept")
    table.win().reply(1, PROSE)
    table.now(2, "/sacrifice 4 for Zoë")
    mails = OutgoingMail.objects.filter(to=table.addresses[2]).union(table.outgoing(2).order_by())
    misread = []
    for mail in mails:
        monkeypatch.setattr(clients, "SENT", mail.body())
        monkeypatch.setattr(
            clients, "SENT_HTML", re.search(r"(?s)<body[^>]*>(.*)</body>", mail.body("html"))[1]
        )
        for name, client in clients.CLIENTS.items():
            if (text := read(client(WRITTEN), sent=mail.wording()).text) != WRITTEN:
                misread.append((name, text))
    assert len(mails) > 10
    assert misread == []


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_preview_is_never_part_of_a_reply_wherever_the_reply_stands(invite, language):
    mail = invite(language=language).cast().frame().challenge().outgoing(3).last()
    preview, rest = mail.body().replace("\r\n", "\n").split("\n", 1)
    quoted = re.sub("(?m)^", "> ", rest)
    for body in (
        f"Zoë runs.\n\n{preview}\n{rest}",
        f"{preview}\nZoë runs.\n{rest}",
        f"{preview}\n\nZoë runs.\n\n{rest}",
        f"> {preview}\nZoë runs.\n{quoted}",
        f"> {preview}\n> Zoë runs.\n{quoted}",
        f"> {preview}\n{quoted}\n\nZoë runs.",
    ):
        reply = reply_to(mail.message(), "")
        reply.set_content(body)
        assert read(reply.as_bytes(), sent=mail.wording()).text == "Zoë runs.", body[:90]
