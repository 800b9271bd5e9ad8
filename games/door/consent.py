"""A player's word on whether anyone may read the film."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.door.names import own_name
from games.lexicon.text import one_stop


@dataclass(frozen=True)
class Consent:
    agrees: bool
    # The only name of theirs that the public sees. They type it; it is never guessed.
    credit: str = ""

    @classmethod
    def checked(cls, agrees: bool, typed: str) -> "Consent":
        """Returns the consent with its credit tidied, or raises why that is no name."""
        return cls(agrees, own_name(typed.strip('*_ "“”„'), required=False) if agrees else "")

    @property
    def sentence(self) -> str:
        if not self.agrees:
            return _("You keep the film private.")
        if self.credit:
            line = _("You agree that anyone may read the film. The cast list names you as {name}.")
            return one_stop(line.format(name=self.credit))
        return _("You agree that anyone may read the film. Only your character is named.")
