"""The commands that ask for a sequel and bring back a survivor, and their labels."""

from django.utils.translation import gettext as _

from games.door.intents import AskForSequel, BringBackSurvivor
from games.door.proposal import Proposal
from games.door.propose import propose
from games.door.sequels import Survivor
from games.language.chatter import is_courtesy
from games.language.intending import talk
from games.language.labels import Label
from games.language.parse import Part
from games.language.sequel_words import QUOTES, says_only_that
from games.lexicon.verbs import Verb, spell


def sequel(message: Proposal, part: Part) -> None:
    title = part.argument.strip(f" {QUOTES}")
    propose(message, AskForSequel("" if says_only_that(title) else title))
    talk(message, part.text)


def survivor(message: Proposal, part: Part) -> None:
    """Brings them back. Words below the command go on with their description."""
    added = "" if is_courtesy(part.text) else part.text
    propose(message, BringBackSurvivor(added))
    talk(message, "" if added else part.text)


def sequel_label() -> Label:
    return Label(_("Play again"), spell(Verb.SEQUEL))


def survivor_label(returning: Survivor) -> Label:
    return Label(_("Bring back {name}").format(name=returning.name), spell(Verb.SURVIVOR))
