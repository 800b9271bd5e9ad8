"""Short ways for a command to hand its intents to the door."""

from games.door.intents import Play, Remark
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.chatter import is_courtesy
from games.rules import commands as c


def play(message: Proposal, move: c.Move, text: str = "", title: str = "") -> None:
    propose(message, Play(move, text, title))


def play_with_story(message: Proposal, move: c.Move, text: str) -> None:
    """Plays a move whose words go into the story, unless they are only a courtesy."""
    if is_courtesy(text):
        talk(message, text)
        text = ""
    play(message, move, text)


def talk(message: Proposal, text: str) -> None:
    if text:
        play(message, c.Talk(message.me), text)


def say(message: Proposal, sentence: str, urgent: bool = False) -> None:
    """Adds a line to the receipt. An urgent one is worth a mail of its own."""
    propose(message, Remark(sentence, urgent))
