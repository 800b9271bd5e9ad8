"""Tells a new request from one that is sent again."""

from django.utils.translation import gettext as _

from games.api.refusals import ApiCode
from games.door.problem import Problem
from zombiecinema.accounts.answers import Attempt


def is_new(attempt: Attempt) -> bool:
    """Whether the request has no answer yet. Raises if its key was spent on another request."""
    if attempt.first_answer():
        return False
    if attempt.key_is_spent():
        problem = _("That Idempotency-Key was used for another request; give each its own.")
        raise Problem(problem, code=ApiCode.KEY_REUSED)
    return True
