"""Notices a reply that asks in plain words to report, block or remove a player."""

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _

from games.door.intents import Remark, Withhold
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.parse import Part, as_message
from games.language.yes_or_no import says
from games.lexicon.text import join
from games.lexicon.verbs import Verb, spell

# Dialogue has these, and a complaint seldom does.
QUOTATION_MARKS = frozenset('"“„«»')


def is_a_complaint(text: str) -> bool:
    return says(text, "trouble") and QUOTATION_MARKS.isdisjoint(text)


def holds(message: Proposal, parts: list[Part]) -> bool:
    """Holds such a reply, which its subject must not read, and says how to go about it."""
    text = join(*(part.text for part in parts))
    if any(part.verb or part.unknown for part in parts) or not is_a_complaint(text):
        return False
    how = _(
        "That sounds like trouble with a player, so nobody else has seen it. To report post 12 to "
        "the moderators, reply {report} and the reason. To ask the others in private to remove a "
        "player, reply {remove}. To never sit with them again, reply {block}. Or use this page: "
        "{link}"
    ).format(
        report=spell(Verb.REPORT, 12),
        remove=spell(Verb.REMOVE, _("NAME")),
        block=spell(Verb.BLOCK, _("NAME")),
        link=settings.SITE_URL + reverse("people", args=[message.game.slug]),
    )
    propose(message, Remark(how, urgent=True))
    propose(message, Withhold(as_message(text)))
    return True
