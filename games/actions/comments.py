"""Readers' comments on a public film, and what its table and the moderators can do to them."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import markup, reactions
from games.actions.record import locked
from games.door.names import own_name
from games.door.problem import Code, Problem
from games.lexicon.text import normalise
from games.models import Comment, Game
from games.models.readers import LONGEST_COMMENT
from zombiecinema.accounts import limits, notes
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom import keys

Status = Comment.Status

# The same words again within this time are a double click.
REPEATED_WITHIN = timedelta(minutes=10)


def add(game_id: int, player: Player, name: str, text: str, answers: int | None) -> Comment:
    """Posts a comment, or raises why not."""
    words = _checked(player, name, text)
    with locked(game_id) as game:
        _require_open(game)
        lately = timezone.now() - REPEATED_WITHIN
        same = game.comments.filter(player=player, text=words["text"], created_at__gt=lately)
        answers = answers if game.comments.filter(number=answers or 0).exists() else None
        if repeated := same.filter(answers=answers).first():
            return repeated
        _count(player)
        number = game.comments.count() + 1
        comment = game.comments.create(number=number, player=player, answers=answers, **words)
        reactions.changed(game, is_news=True)
    return comment


def edit(comment: Comment, player: Player, name: str, text: str) -> None:
    """Gives the player's own comment new words, or raises why not."""
    words = _checked(player, name, text)
    with locked(comment.game_id) as game:
        _require_open(game)
        own = game.comments.filter(pk=comment.pk, player=player, status=Status.STANDING)
        if not own.exists():
            raise Problem(_("This comment is gone, so it can't be changed."))
        if not own.filter(**words).exists():
            _count(player)
            own.update(**words, edited_at=timezone.now())
            reactions.changed(game)


def delete(comment: Comment) -> None:
    with locked(comment.game_id) as game:
        game.comments.filter(pk=comment.pk).update(**reactions.ERASED)
        reactions.changed(game)


def set_removed(game: Game, number: int, removed: bool) -> bool:
    """Has the table remove a comment, or put it back. Under the film's lock."""
    old, new = (Status.STANDING, Status.REMOVED) if removed else (Status.REMOVED, Status.STANDING)
    reactions.changed(game)
    return bool(game.comments.filter(number=number, status=old).update(status=new))


def switch(game: Game, on: bool) -> None:
    """Has the table allow new comments, or not. Under the film's lock."""
    Game.objects.filter(pk=game.pk).update(comments_off=not on)
    reactions.changed(game)


def hide(comment: Comment) -> bool:
    return _moderate(comment, [Status.STANDING, Status.REMOVED], Status.HIDDEN)


def restore(comment: Comment) -> bool:
    return _moderate(comment, [Status.HIDDEN], Status.STANDING)


def _moderate(comment: Comment, old: list[Comment.Status], new: Comment.Status) -> bool:
    with locked(comment.game_id) as game:
        if not game.comments.filter(pk=comment.pk, status__in=old).update(status=new):
            return False
        reactions.changed(game)
        if comment.player:
            facts = {"title": reactions.public_title(game), "number": comment.number}
            hidden = new == Status.HIDDEN
            notes.write_to(
                comment.player, "moderation/comment_hidden.txt", facts | {"hidden": hidden}
            )
    return True


def _checked(player: Player, name: str, text: str) -> dict[str, str]:
    """Returns a comment's fields as they are stored. Rendering is too slow for under the lock."""
    text = keys.scrub(normalise(text)).strip()
    if not text:
        raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)
    if len(text) > LONGEST_COMMENT:
        problem = _("A comment can have {most} characters, and this one has {length}.")
        raise Problem(problem.format(most=LONGEST_COMMENT, length=len(text)), code=Code.TOO_LONG)
    if limits.COMMENTS.reached(player.pk):
        raise _too_many()
    name = own_name(name, required=False)
    return {"name": name, "text": text, "html": markup.render([text])[text]}


def _require_open(game: Game) -> None:
    if not game.public or game.comments_off:
        raise Problem(_("This film takes no comments at the moment."))


def _count(player: Player) -> None:
    if not limits.COMMENTS.allows(player.pk):
        raise _too_many()


def _too_many() -> Problem:
    problem = _("You can write or change {most} comments an hour; please send this one later.")
    return Problem(problem.format(most=limits.COMMENTS.most), code=Code.TOO_FAST)
