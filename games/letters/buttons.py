"""Turns moves into a letter's buttons: links that open a reply with the move filled in."""

from urllib.parse import quote

from games.audience.moves import Offer
from games.language.labels import Label
from games.letters.content import Choice, Link
from games.lexicon.verbs import Trait, Verb, has, spell
from zombiecinema.mailroom import keys


class Buttons:
    def __init__(self, key: str, subject: str) -> None:
        self._key, self._subject = key, subject

    def choice(self, offer: Offer, just_write: bool = False) -> Choice:
        links = [
            Link(o.label, o.command, self._mailto(o.command), offer.name, o.label, o.consequences)
            for o in offer.options
        ]
        quiet = has(offer.verb, Trait.DECLINES) or offer.verb is Verb.CHALLENGE
        return Choice(offer.name, offer.effect, just_write, quiet, links)

    def single(self, label: Label, effect: str = "", declines: bool = False) -> Choice:
        return Choice(label.words, effect, False, declines, [self.link(label)])

    def link(self, label: Label, short: str = "", consequences: tuple[str, ...] = ()) -> Link:
        words, command = label.words, label.command
        return Link(words, command, self._mailto(command), words, short or words, consequences)

    def _mailto(self, command: str) -> str:
        tag = keys.tag(self._key)
        # A name or a title may follow these on the same line.
        end = " " if command in (spell(Verb.CHARACTER), spell(Verb.FRAME)) else "\r\n"
        body = quote(f"{command}{end}" + (f"\r\n\r\n{tag}" if tag else ""), safe="")
        subject = quote(f"Re: {self._subject}", safe="")
        # Some mail apps read a bare "+" as a space.
        address = quote(keys.reply_address(self._key), safe="@")
        return f"mailto:{address}?subject={subject}&body={body}"
