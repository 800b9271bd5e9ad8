"""All labels that a letter may have printed for a seat, since each works as a reply."""

import re
from collections import Counter
from dataclasses import replace

from games.audience.cutting import restore_labels
from games.audience.film import Film
from games.audience.labels import adopt_label, labels
from games.audience.moves import Offer
from games.audience.post_moves import offers_on
from games.audience.seat import SeatView
from games.audience.thread import shown
from games.audience.usual import is_usual
from games.language.labels import LONGEST_LABEL, Label
from games.lexicon.verbs import Verb
from games.models import Game, Seat
from games.rules.state import Owed, State


def standing_labels() -> list[Label]:
    """Returns the labels that are no move of the rules."""
    return list(vars(labels()).values())


def printed_labels(game: Game, seats: list[Seat], seat: Seat, reply: str) -> list[Label]:
    """Returns the seat's options; those about a post only if the reply starts with its number."""
    film = Film(game, seats)
    view = SeatView(game, film, seat)
    owed = {wait.kind for wait in view.moment.asked}
    found = [label for offer in view.offers for label in _labels(game.state, offer, owed)]
    found = _with_short_names(found, film) + found
    number = re.search(r"\b\d{1,7}\b", reply[:LONGEST_LABEL].partition("\n")[0])
    if number and (post := game.posts.filter(number=int(number[0])).first()):
        about = offers_on(view, shown(film, post), own=post.seat_id == seat.pk)
        found += [label for offer in about for label in _labels(game.state, offer, owed)]
        found.append(adopt_label(post.number))
        found += restore_labels(game, seat).values()
    return found + standing_labels()


def _labels(state: State, offer: Offer, owed: set[Owed]) -> list[Label]:
    asked = bool(owed.intersection(offer.answers))
    answers = asked and not offer.needs_text
    offered = answers or (asked and offer.verb is Verb.CHALLENGE)
    found = [
        Label(option.label, option.command, answers, offered and is_usual(state, option.move))
        for option in offer.options
    ]
    # "No rescue" for "No rescue for Bo".
    return [*found, Label(offer.name, found[0].command)] if len(found) == 1 else found


def _with_short_names(found: list[Label], film: Film) -> list[Label]:
    """Returns "Stand with Bo" for "Stand with Bo Larsen", unless there is a second Bo."""
    names = [member.name for member in film.members]
    counts = Counter(word for name in names for word in name.split())
    return [
        replace(label, words=label.words.replace(name, word), offered=False)
        for name in names
        for label in found
        if name in label.words
        for word in name.split()
        if word != name and counts[word] == 1
    ]
