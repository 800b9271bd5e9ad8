"""Authors may change their words, never their moves."""

from django.utils.translation import gettext as _

from games.actions.submit import submit
from games.door import intents as i
from games.door.moment import Moment
from games.door.problem import Problem
from games.language.parse import has_aside
from games.lexicon.text import normalise
from games.models import Seat
from games.rules.state import Kind


def edit(seat: Seat, number: int, text: str, title: str, revisions: int) -> None:
    """Saves a post's form, or raises why not. `revisions` is how many it had when that opened.

    The title of a character's description is the character's name.
    """
    is_sheet = seat.game.posts.filter(number=number, pk=seat.sheet_id or 0).exists()
    edit = i.Edit(number, text, (title or None) if is_sheet else title, revisions)
    _submit(seat, edit, *([i.NameCharacter(title)] if is_sheet and title else []))


def edit_words(seat: Seat, number: int, text: str, revisions: int) -> None:
    """Does what `edit` does to the text alone. The player may have left the film."""
    _submit(seat, i.Edit(number, text, None, revisions))


def _submit(seat: Seat, edit: i.Edit, *more: i.Intent) -> None:
    post = seat.game.posts.filter(number=edit.post, seat__player=seat.player_id).first()
    # An older post may hold an aside already, which the book leaves out.
    is_story = post and post.kind != Kind.TALK and not has_aside(post.text)
    if is_story and has_aside(normalise(edit.text).strip()):
        raise Problem(_("Table talk can't be added to a story post; send it on its own."))
    if (outcome := submit(seat, Moment(), [edit, *more])).problem:
        raise Problem(outcome.problem, code=outcome.code)
