"""Carries out what a table has said about its readers. Under the film's lock."""

from collections.abc import Iterable

from games.actions import comments, sharing
from games.door.intents import AboutReaders
from games.door.readers import AllowComments, RemoveComment, Share
from games.models import Game, Seat


def carry_out(game: Game, seat: Seat, intents: Iterable[AboutReaders]) -> None:
    for intent in intents:
        match intent:
            case Share(willing):
                sharing.say(game, seat, willing)
            case AllowComments(on):
                comments.switch(game, on)
            case RemoveComment(number):
                comments.set_removed(game, number, True)
