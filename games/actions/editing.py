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
    post = seat.posts.filter(number=number).first()
    if post and post.kind != Kind.TALK and has_aside(normalise(text).strip()):
        raise Problem(_("Table talk can't be added to a story post; send it on its own."))
    is_sheet = post and post.pk == seat.sheet_id
    intents: list[i.Intent] = [
        i.Edit(number, text, (title or None) if is_sheet else title, revisions)
    ]
    if is_sheet and title:
        intents.append(i.NameCharacter(title))
    if (outcome := submit(seat, Moment(), intents)).problem:
        raise Problem(outcome.problem, code=outcome.code)
