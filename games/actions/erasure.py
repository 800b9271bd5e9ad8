"""Deleting an account. The stories stay, without the player's name or address."""

from django.contrib.sessions.models import Session
from django.db.models import Q

from games.actions import blocking, mentions, notices, publishing, reactions, strangers
from games.actions.indexing import index_film
from games.door.subjects import own_subjects
from games.models import ChatSeat, Desk, Draft, Ejection, Letter, Notice, Subject
from zombiecinema.accounts import closing
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail


def delete_account(player: Player) -> None:
    addresses = closing.addresses_of(player)
    mention = closing.mention_of(addresses)
    # Searching is slow, so it comes before the locks.
    sessions = closing.sessions_of(player, mention)
    sent, received = mentions.in_stored_mail(player, mention)
    reactions.forget(player)
    with blocking.all_locked(player) as games:
        for game in games:
            blocking.quit_for(player, game)
        _delete_what_is_private(player, addresses)
        strangers.forget(player)
        mentions.blot_out(games, addresses, mention)
        OutgoingMail.objects.filter(pk__in=sent).delete()
        IncomingMail.objects.filter(pk__in=received).update(raw=b"", envelope_from="", stranger="")
        Session.objects.filter(pk__in=sessions).delete()
        closing.empty(player, addresses)
        for game in games:
            notices.recall_unsent_mail(game)
            index_film(game)
            game.edited()
            publishing.reconsider(game)


def _delete_what_is_private(player: Player, addresses: set[str]) -> None:
    letters = Letter.objects.filter(seat__player=player)
    IncomingMail.objects.filter(key__in=letters.values("key")).delete()
    # What they sent in answer to someone else's mail. That player may yet be asked about it.
    held = IncomingMail.objects.filter(status=IncomingMail.Status.HELD, stranger__in=addresses)
    held.update(status=IncomingMail.Status.IGNORED, raw=b"", envelope_from="", stranger="")
    OutgoingMail.objects.filter(Q(pk__in=letters.values("mail")) | Q(to__in=addresses)).delete()
    for model in (Letter, Notice, Draft, Desk, Ejection):
        model.objects.filter(seat__player=player).delete()
    for seat in player.seats.all():
        Subject.objects.filter(pk__in=[each.pk for each in own_subjects(seat)]).update(mark="")
    ChatSeat.objects.filter(seat__player=player).delete()
    player.chats.all().delete()
    player.devices.all().delete()
    player.seats.update(by_link=True, credit="", invited_as="")
