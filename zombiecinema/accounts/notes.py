"""Short mails that are no game letter, such as a moderator's decision or a followed chapter."""

from collections.abc import Mapping

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation

from zombiecinema.accounts.models import Player
from zombiecinema.accounts.unsubscribe import unsubscribe_url
from zombiecinema.mailroom import keys, outbox
from zombiecinema.mailroom.models import OutgoingMail


def write_to(
    player: Player,
    template: str,
    context: Mapping[str, object],
    priority: OutgoingMail.Priority = OutgoingMail.Priority.NOTE,
    unsubscribe: str = "",
    reply_key: str = "",
) -> bool:
    """Queues a mail in the player's language, unless they get none. Says whether it did.

    The template's first line is the subject. `unsubscribe` is the address that stops this kind
    of mail; without one, the link stops all mail. With a key, the mail can be answered.
    """
    if not player.gets_mail:
        return False
    stop_all = unsubscribe_url(player)
    facts = {"site_url": settings.SITE_URL, "stop_these": unsubscribe, "stop_all": stop_all}
    facts |= {"reply_key": reply_key, "key_tag": keys.tag(reply_key)}
    with translation.override(player.language):
        subject, _, text = render_to_string(template, {**context, **facts}).partition("\n")
    message = outbox.new_message(player.email, subject, f"{text.strip()}\n")
    if reply_key:
        message["Reply-To"] = f"Zombie Cinema <{keys.reply_address(reply_key)}>"
    message["Content-Language"] = player.language
    message["List-Unsubscribe"] = f"<{unsubscribe or stop_all}>"
    # RFC 8058 allows one click only over https.
    if stop_all.startswith("https:"):
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    outbox.post(message, priority)
    return True
