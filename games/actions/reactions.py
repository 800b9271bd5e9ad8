"""Applauding and following a public film, and noting that its table has something to hear."""

from datetime import timedelta

from django.utils import timezone

from games.actions.record import locked
from games.audience.masking import masked
from games.models import Comment, Digest, Game
from zombiecinema.accounts.models import Player

# A digest waits this long for company, and comes at most this often.
GATHER_FOR = timedelta(minutes=10)
AT_MOST_EVERY = timedelta(days=1)
# What is left of a deleted comment, whose row keeps its number.
ERASED = {"status": Comment.Status.DELETED, "player": None, "name": "", "text": "", "html": ""}


def applaud(game_id: int, player: Player, stands: bool) -> None:
    with locked(game_id) as game:
        if game.public:
            game.applause.update_or_create(player=player, defaults={"stands": stands})
            changed(game, is_news=stands)


def follow(game_id: int, player: Player, up_to: int) -> None:
    """Has the player mailed about chapters that begin after the event `up_to`."""
    with locked(game_id) as game:
        if game.public and not game.finished_at:
            game.followings.get_or_create(player=player, defaults={"up_to": up_to})


def forget(player: Player) -> None:
    """Erases a reader's applause, comments and follows, one film at a time."""
    films = {*player.applause.values_list("game"), *player.comments.values_list("game")}
    for (game_id,) in films:
        with locked(game_id) as game:
            game.applause.filter(player=player).delete()
            game.comments.filter(player=player).update(**ERASED)
            changed(game)
    player.followings.all().delete()


def changed(game: Game, is_news: bool = False) -> None:
    """Under the lock: applause or comments have changed, and the table may have to hear of it."""
    game.reactions += 1
    game.save(update_fields=["reactions"])
    if is_news:
        digest = Digest.objects.get_or_create(game=game)[0]
        if digest.due_at is None:
            soon = timezone.now() + GATHER_FOR
            digest.due_at = max(soon, digest.sent_at + AT_MOST_EVERY) if digest.sent_at else soon
            digest.save()


def public_title(game: Game) -> str:
    return masked(game.title)
