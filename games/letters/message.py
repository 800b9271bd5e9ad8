"""Puts a letter into a MIME message, with the headers that thread it and bring replies back."""

from email.message import EmailMessage

from django.template.loader import render_to_string

from games.door.moment import Moment
from games.letters.content import Content
from games.letters.plain import as_text
from games.models import Seat
from zombiecinema.mailroom import keys, outbox


def as_message(seat: Seat, key: str, content: Content, moment: Moment) -> EmailMessage:
    assert seat.player
    context = {"letter": content, "film": content.film}
    html = render_to_string("mail/letter.html", context)
    message = outbox.new_message(seat.player.email, content.subject, as_text(content), html)
    for file in content.keepsakes:
        main, _slash, sub = file.media_type.partition("/")
        charset = {"charset": "utf-8"} if main == "text" else {}
        message.add_attachment(file.content, main, sub, filename=file.name, params=charset)
    answered = content.receipt.in_reply_to if content.receipt else ""
    if references := [each for each in (seat.first_message_id, answered) if each]:
        message["In-Reply-To"] = references[-1]
        message["References"] = " ".join(references)
    if answered:
        message.replace_header("Auto-Submitted", "auto-replied")
    message["Reply-To"] = f"Zombie Cinema <{keys.reply_address(key)}>"
    # A bounce may return only the headers, with an id of the relay's own.
    if tag := keys.tag(key):
        message["X-Zombie-Cinema-Key"] = tag
    message["Content-Language"] = seat.player.language
    message["List-Id"] = f"<{content.film.slug}.{outbox.domain()}>"
    message["List-Unsubscribe"] = f"<{content.unsubscribe}>"
    # RFC 8058 allows one click only over https, and filters count a breach against us.
    if content.unsubscribe.startswith("https:"):
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    message["X-Zombie-Cinema-Game"] = content.film.slug
    owed = dict.fromkeys(wait.kind.value for wait in moment.asked)
    message["X-Zombie-Cinema-Owes"] = ",".join(owed) or "nothing"
    return message
