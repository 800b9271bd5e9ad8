"""A yes or no from someone who is offered a card. It may be about the card, or about the film."""

from django.utils.translation import gettext as _

from games import box
from games.door.intents import AskBack, Question
from games.door.moment import Asking
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.plain.sense import Doubt
from games.lexicon.verbs import Verb, spell


def partners(message: Proposal) -> list[int]:
    """Returns the seats that offer this player a card."""
    return [offer.seat for offer in message.state.offers if offer.to == message.me]


def ask_what_is_declined(message: Proposal) -> None:
    leave = _("Leave this film"), spell(Verb.QUIT, spell(Verb.YES).removeprefix("/"))
    words = _("Is your no to the card that you are offered, or to the whole film?")
    _ask(message, words, [*_refusals(message), leave])


def ask_what_is_given(message: Proposal) -> None:
    names, label = message.names, _("Accept, and give {who} “{card}”")
    choices = [
        (
            label.format(who=names[seat], card=_name_of(message, card)),
            spell(Verb.TRADE, card + 1, spell(Verb.WITH)[1:], names.handle(seat)),
        )
        for seat in partners(message)
        for card in message.state.seat(message.me).cards
    ]
    words = _("If you want the card that you are offered, which of yours do you give for it?")
    _ask(message, words, [*choices, *_refusals(message)])


def _refusals(message: Proposal) -> list[tuple[str, str]]:
    names, label = message.names, _("Refuse the card of {who}")
    return [
        (label.format(who=names[seat]), spell(Verb.KEEP, names.handle(seat)))
        for seat in partners(message)
    ]


def _name_of(message: Proposal, card: int) -> str:
    return box.card_name(box.in_language(message.game.cards[card]["words"]))


def _ask(message: Proposal, words: str, choices: list[tuple[str, str]]) -> None:
    propose(message, AskBack(Question(words, Asking(Doubt.CHOICE, choices=tuple(choices)))))
