"""The composer's fields, as they travel between the page, the server and the player's desk."""

from dataclasses import dataclass

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.actions.sent_words import PostedSince
from games.door.moment import Moment
from games.door.options import Fields, fields_of
from games.door.problem import Code, Problem
from games.language.parse import commands_in
from games.lexicon.text import normalise, one_line
from games.models import Draft, Seat
from games.rules import storage
from games.rules.state import Owed

LONGEST_LINE = 1000


@dataclass(frozen=True)
class Typed:
    text: str = ""
    # A character's name, and a scene's title.
    name: str = ""
    title: str = ""
    # None until a framing form has been filled in.
    present: tuple[int, ...] | None = None
    peril: tuple[int, ...] = ()
    cites: int | None = None
    overrules: int | None = None
    # The held message that this is a new version of.
    draft: int | None = None
    # Signed: the moment that the page showed.
    moment: str = ""
    # The option that led the page, or was pressed, when this was written.
    written_for: str = ""
    # The film's last event when the words last changed. Only a later post can be these words.
    since: int | None = None

    @classmethod
    def posted(cls, data: QueryDict) -> "Typed":
        return cls(
            text=normalise(data.get("text", "")),
            name=line(data, "name"),
            title=line(data, "title"),
            present=_numbers(data, "present") if "framing" in data else None,
            peril=_numbers(data, "peril"),
            cites=number(data, "cites"),
            overrules=number(data, "overrules"),
            draft=number(data, "draft"),
            moment=line(data, "moment"),
            written_for=line(data, "written_for")[:60],
            since=number(data, "since"),
        )

    @classmethod
    def saved(cls, seat: Seat) -> "Typed":
        """Returns the composer as it was saved, unless its words have been posted since."""
        typed = storage.load(cls, seat.desk.typed) if hasattr(seat, "desk") else cls()
        unsent = typed.has_words and not PostedSince(seat, typed.since).includes(typed.text)
        return typed if unsent else cls()

    @classmethod
    def of(cls, draft: Draft) -> "Typed":
        """Returns the composer as it is filled in for editing a draft."""
        moment = storage.load(Moment, draft.moment or {})
        meant = _meant(draft.option, moment, draft.seat)
        return cls(**vars(fields_of(draft)), draft=draft.pk, written_for=meant)

    def meant_for(self, seat: Seat) -> str:
        """Returns the option that these words were written for, as the film stands now."""
        if not self.has_words:
            return ""
        try:
            return _meant(self.written_for, unsign(self.moment, seat), seat)
        except Problem:
            return self.written_for

    @property
    def fields(self) -> Fields:
        return Fields(
            self.text, self.name, self.title, self.present, self.peril, self.cites, self.overrules
        )

    @property
    def is_message(self) -> bool:
        """A held message with commands of its own, which is best sent as it is."""
        return bool(self.draft) and any(map(commands_in, self.text.split("\n")))

    @property
    def has_words(self) -> bool:
        return bool(self.text.strip() or self.name or self.title)


def _meant(option: str, moment: Moment, seat: Seat) -> str:
    if option in ("", "narrate") and (gap := moment.gap_in(seat.game.state, seat.number)):
        return f"gap:{gap}"
    return option or asked_rewrite(moment)


def asked_rewrite(moment: Moment) -> str:
    """Returns the option that rewrites the post that this moment asked for, if it did."""
    return next((f"rewrite:{wait.about}" for wait in moment.asks(Owed.REWRITE)), "")


def line(data: QueryDict, name: str) -> str:
    return one_line(normalise(data.get(name, "")[:LONGEST_LINE]))


def number(data: QueryDict, name: str) -> int | None:
    return next(iter(_numbers(data, name)), None)


def token(data: QueryDict) -> str:
    return line(data, "token")[:64]


def sign(moment: Moment, seat: Seat) -> str:
    return _signer(seat).sign_object(storage.dump(moment))


def unsign(signed: str, seat: Seat) -> Moment:
    try:
        return storage.load(Moment, _signer(seat).unsign_object(signed))
    except signing.BadSignature:
        raise Problem(
            _("That page was out of date. Look again, and send it once more."), code=Code.STALE
        ) from None


def _signer(seat: Seat) -> signing.Signer:
    return signing.Signer(salt=f"moment:{seat.pk}")


def _numbers(data: QueryDict, name: str) -> tuple[int, ...]:
    values = (value.strip() for value in data.getlist(name)[:10])
    return tuple(int(value) for value in values if value.isdecimal() and len(value) < 10)
