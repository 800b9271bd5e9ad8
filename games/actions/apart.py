"""One player blocks another, so that the two are never seated together again.

`lobby` holds to that at every door. The moderators' block, which shuts a player out of the site,
is in `blocking`.
"""

from django.utils.translation import gettext as _

from games.actions.parting import was_voted_out
from games.audience.people import is_running
from games.door.problem import Problem
from games.models import Game, Seat
from games.models.tables import Listing, PersonalBlock
from games.rules.state import Status
from zombiecinema.accounts.models import LONGEST_NAME, Player


def block(player: Player, other: Player, name: str) -> str:
    if other == player:
        raise Problem(_("You can't block yourself."))
    PersonalBlock.objects.get_or_create(
        player=player, blocked=other, defaults={"name": name[:LONGEST_NAME]}
    )
    # Has the upkeep look for a request that can no longer be granted.
    Listing.objects.filter(requests__player__in=[player, other]).update(checked_at_event=0)
    line = _("You have blocked {who}. You are never seated together again, and they are not told.")
    sentences = [line.format(who=name)]
    shared = Game.objects.filter(seats__player=player).filter(seats__player=other).distinct()
    if titles := [game.title for game in shared if _both_play(game, player, other)]:
        line = _("You both still sit in “{title}”. You can quit it, or ask to have them removed.")
        sentences += [line.format(title=title) for title in titles]
    return " ".join(sentences)


def unblock(player: Player, block_id: int) -> str:
    if not (row := player.blocks.filter(pk=block_id).first()):
        raise Problem(_("You have blocked nobody of that name."))
    row.delete()
    return _("{who} is no longer blocked.").format(who=row.name)


def is_shut_out(game: Game, former: Seat) -> bool:
    """Whether someone who has left may send the table no more words, as by editing old posts."""
    blocks = PersonalBlock.objects.filter(blocked=former.player_id or 0)
    blockers = set(blocks.values_list("player", flat=True))
    by_block = any(seat.player_id in blockers and not seat.has_left for seat in game.seated())
    return by_block or any(map(was_voted_out, game.seats.filter(player=former.player_id)))


def hand_on(old: Player, new: Player) -> None:
    """Gives the blocks by and against an account to the account that takes it over."""
    for row in PersonalBlock.objects.filter(player=old).exclude(blocked=new):
        PersonalBlock.objects.get_or_create(
            player=new, blocked=row.blocked, defaults={"name": row.name}
        )
    for row in PersonalBlock.objects.filter(blocked=old).exclude(player=new):
        PersonalBlock.objects.get_or_create(
            player=row.player, blocked=new, defaults={"name": row.name}
        )


def _both_play(game: Game, player: Player, other: Player) -> bool:
    seats = Seat.objects.current().filter(game=game, player__in=[player, other])
    is_live = is_running(game) or game.status == Status.CASTING
    return is_live and sum(not seat.has_left for seat in seats) == 2
