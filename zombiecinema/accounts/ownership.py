"""Which addresses are a player's own. Each was proved by a code; `Player.email` gets the mail."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from zombiecinema.accounts.models import Player, ReplyAddress


@transaction.atomic
def add_address(player: Player, address: str) -> None:
    """Adds an address that the player has just proved. Its invitations become theirs."""
    holder = Player.objects.at(address)
    if holder != player:
        _absorb(holder, player, address)
    EmailAddress.objects.update_or_create(user=player, email=address, defaults={"verified": True})
    player.reply_addresses.filter(address=address).delete()


def _absorb(invited: Player, player: Player, address: str) -> None:
    if invited.last_login or not invited.is_active:
        problem = _("{address} has an account of its own. Sign out, and sign in with it.")
        raise ValidationError(problem.format(address=address))
    if not import_string(settings.ACCOUNTS_MOVE_SEATS)(invited, player):
        problem = _("{address} has its own seat in one of your films, so it stays apart.")
        raise ValidationError(problem.format(address=address))
    for other in invited.reply_addresses.all():
        ReplyAddress.objects.get_or_create(player=player, address=other.address)
    invited.delete()


@transaction.atomic
def send_mail_to(player: Player, address: str) -> None:
    rows = EmailAddress.objects.filter(user=player)
    rows.update(primary=False)
    rows.filter(email=address).update(primary=True)
    player.email, player.bounces = address, 0
    player.save(update_fields=["email", "bounces"])
