"""Constants and functions of the command language whose work the lexicon and the door now do."""

from django.utils.translation import gettext_noop

from games import lexicon
from games.actions import drafts
from games.door.moment import Moment
from games.door.proposal import Proposal
from games.language.scenes import tell
from games.language.times import LENGTHS
from games.lexicon.verbs import Trait, Verb, has
from games.models import Draft, Post, Seat
from games.rules import commands as c


def _verbs(trait: Trait) -> tuple[Verb, ...]:
    return tuple(verb for verb in Verb if has(verb, trait))


_DE = lexicon.read("words")["de"]

SCENE_MOVES, QUALIFIERS = set(_verbs(Trait.IN_SCENE)), set(_verbs(Trait.QUALIFIER))
GAME_MOVES, ANONYMOUS = set(_verbs(Trait.MOVE)), set(_verbs(Trait.ANONYMOUS))
EXPLAINED, TARGETED = set(_verbs(Trait.EXPLAINED)), _verbs(Trait.TARGETED)
PRIVATE, NAMING = _verbs(Trait.PRIVATE), _verbs(Trait.NAMING)
CARDS, BREAKS, ALWAYS_IN_SIGHT = _verbs(Trait.CARD), _verbs(Trait.BREAK), _verbs(Trait.IN_SIGHT)

GERMAN = {Verb(verb): word for verb, word in _DE["commands"].items() if verb != word}
GERMAN_COLOURS = {colour: words[0] for colour, words in _DE["colours"].items()}
GERMAN_SUITS = tuple(words[0] for words in _DE["suits"].values())
GERMAN_MAIL = {word: key for word, key in lexicon.meanings("mail").items() if word != key}
LANGUAGES = lexicon.meanings("languages")
NUMBERS = {word: int(number) for word, number in lexicon.meanings("numbers").items()}
COURTESIES, FILLERS = set(lexicon.words("courtesy")), set(lexicon.words("filler"))
NOBODY, EVERYONE = set(lexicon.words("nobody")), set(lexicon.words("everyone"))
ON, OFF = set(lexicon.words("on", "yes")), set(lexicon.words("off", "no", "none"))
CONFIRMED, NEVER_RESCUE = set(lexicon.words("yes", "really")), set(lexicon.words("never_rescue"))
CLEAR = set(lexicon.words("clear", "none", "off"))
SWITCHED = dict.fromkeys(lexicon.words("on"), Verb.YES) | dict.fromkeys(
    lexicon.words("off"), Verb.NO
)
UNITS = {lexicon.either(unit, table="units"): length for unit, length in LENGTHS.items()}
WEEKDAYS = tuple(
    (*lexicon.read("words")["en"]["weekdays"][day], *names)
    for day, names in _DE["weekdays"].items()
)

SENT_BACK = gettext_noop("The framing was refused.")
WITHHELD = gettext_noop("Your other words are held, unposted.")
PUT_ASIDE = gettext_noop("You put this aside.")


def hold(seat: Seat, text: str, reason: str, moment: Moment | None = None) -> Draft | None:
    return drafts.keep(seat, text, "", reason, moment)


def own_gap(message: Proposal) -> int | None:
    return message.own_gap()


def has_told_story(message: Proposal) -> bool:
    return message.has_told_story()


def standing_post(message: Proposal, number: int) -> Post:
    return message.standing_post(number)


def tell_or_talk(message: Proposal, text: str) -> None:
    if message.can(c.Tell(message.me)):
        tell(message, text)
    else:
        message.talk(text)
