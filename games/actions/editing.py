"""Authors may change their words, never their moves."""

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.actions.submit import submit
from games.audience.prose import text_of
from games.door import intents as i
from games.door.moment import Moment
from games.door.problem import Problem
from games.language.parse import asides_in
from games.models import Post, Seat
from games.rules.state import Kind

LONGEST_QUOTE = 80


def edit(seat: Seat, number: int, text: str, title: str, revisions: int) -> list[str]:
    """Saves a post's form and returns any warnings, or raises why not.

    `revisions` is how many the post had when the form opened. The title of a character's
    description is the character's name.
    """
    is_sheet = seat.game.posts.filter(number=number, pk=seat.sheet_id or 0).exists()
    edit = i.Edit(number, text, (title or None) if is_sheet else title, revisions)
    return _submit(seat, edit, *([i.NameCharacter(title)] if is_sheet and title else []))


def edit_words(seat: Seat, number: int, text: str, revisions: int) -> list[str]:
    """Does what `edit` does to the text alone. The player may have left the film."""
    return _submit(seat, i.Edit(number, text, None, revisions))


def _submit(seat: Seat, edit: i.Edit, *more: i.Intent) -> list[str]:
    post = seat.game.posts.filter(number=edit.post, seat__player=seat.player_id).first()
    if post and post.kind != Kind.TALK and (added := _added_talk(post, edit.text)):
        problem = _(
            "Table talk can't be added to a story post: “{words}”. Take it out or drop its "
            "marks, and send it on its own."
        )
        raise Problem(problem.format(words=Truncator(added).chars(LONGEST_QUOTE)))
    if (outcome := submit(seat, Moment(), [edit, *more])).problem:
        raise Problem(outcome.problem, code=outcome.code)
    return outcome.chores.notes


def _added_talk(post: Post, text: str) -> str:
    """Returns the first new aside. An older post may hold some, which the book leaves out."""
    old, new = max(asides_in(post.text), asides_in(text_of(post.html)), key=len), asides_in(text)
    if len(new) <= len(old):
        return ""
    return next((aside for aside in new if aside not in old), new[-1])
