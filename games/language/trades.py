"""Finds the characters who can be called by their trade: "I challenge the chef"."""

from collections import defaultdict

from games.door.proposal import Proposal
from games.language.plain.character import NOBODY
from games.language.plain.phrasebook import phrasebook
from games.language.plain.roster import Roster
from games.models import Seat

# A description says this early what its character is.
OPENING = 120


def trades_of(message: Proposal) -> dict[str, int]:
    """Returns each word for a person that opens the description of just one other character."""
    seats = defaultdict(set)
    others = Seat.objects.filter(game=message.game, left=False).exclude(number=message.me)
    for seat, description in others.filter(sheet__isnull=False).values_list(
        "number", "sheet__text"
    ):
        words = Roster(NOBODY).words(description, 0, OPENING)
        for match in phrasebook().casting.find(words):
            if match.tag == "person" and (word := words[match.end - 1].symbols[0]).isalpha():
                seats[word].add(seat)
    return {word: seat for word, (seat, *more) in seats.items() if not more}
