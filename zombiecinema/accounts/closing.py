"""Deleting the account itself. What films hold of it is the games' business."""

import json
import re
import secrets
from collections.abc import Iterable

from allauth.account.models import EmailAddress
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session
from django.utils import timezone

from zombiecinema.accounts.models import Player, ReplyAddress


def addresses_of(player: Player) -> set[str]:
    """Lists a player's addresses. A reply address is unproved, and counts if nobody else's."""
    proven = EmailAddress.objects.filter(user=player, verified=True).values_list("email", flat=True)
    others = ReplyAddress.objects.exclude(player=player)
    replying = (
        address
        for address in player.reply_addresses.values_list("address", flat=True)
        if not Player.objects.find(address) and not others.filter(address=address).exists()
    )
    return {player.email, *proven, *replying}


def mention_of(addresses: Iterable[str]) -> re.Pattern[str]:
    """A pattern that finds ann@example.com, but not joann@example.com or ann@example.com.au."""
    either = "|".join(map(re.escape, addresses))
    return re.compile(rf"(?<![^\W_])(?<![^\W_][._+-])(?:{either})(?![.-]?[^\W_])", re.I)


def sessions_of(player: Player, mention: re.Pattern[str]) -> list[str]:
    """Lists the keys of a player's sessions, and of any that asked for a code to their address."""
    found = []
    for session in Session.objects.iterator():
        data = session.get_decoded()
        if data.get(SESSION_KEY) == str(player.pk) or mention.search(json.dumps(data)):
            found.append(session.pk)
    return found


def empty(player: Player, addresses: set[str]) -> None:
    """Drops a player's addresses and tokens, and resets their row, which stays for seats."""
    EmailAddress.objects.filter(user=player).delete()
    EmailAddress.objects.filter(email__in=addresses, verified=False).delete()
    player.reply_addresses.all().delete()
    ReplyAddress.objects.filter(address__in=addresses).delete()
    player.api_tokens.all().delete()
    player.api_answers.all().delete()
    Player(
        pk=player.pk,
        # It must be unique, and without an @ nobody can sign in with it or invite it.
        email=f"deleted-{secrets.token_hex(8)}",
        password=make_password(None),
        mail=Player.Mail.OFF,
        is_active=False,
        deleted=True,
        joined_at=timezone.now(),
    ).save()
