"""The words of the language. English and German work for everyone."""

import re
import unicodedata
from difflib import get_close_matches
from enum import StrEnum

from django.utils.translation import get_language


class Verb(StrEnum):
    CHARACTER = "character"
    DRAW = "draw"
    DISCARD = "discard"
    TRADE = "trade"
    BEGIN = "begin"
    FRAME = "frame"
    WITH = "with"
    PERIL = "peril"
    CONSENT = "consent"
    REFUSE = "refuse"
    STORY = "story"
    ENTER = "enter"
    DONE = "done"
    CLOSE = "close"
    CHALLENGE = "challenge"
    ACCEPT = "accept"
    BACKDOWN = "backdown"
    ALLY = "ally"
    SUPPORT = "support"
    PASS = "pass"
    SACRIFICE = "sacrifice"
    NARRATE = "narrate"
    OBJECT = "object"
    VETO = "veto"
    OVERRULE = "overrule"
    ZOMBIES = "zombies"
    REWRITE = "rewrite"
    OOC = "ooc"
    POST = "post"
    YES = "yes"
    NO = "no"
    STATUS = "status"
    HELP = "help"
    EXTEND = "extend"
    PAUSE = "pause"
    RESUME = "resume"
    AWAY = "away"
    QUIT = "quit"
    XCARD = "xcard"
    ORDER = "order"
    PACE = "pace"
    INVITE = "invite"
    AVOID = "avoid"
    OFFSCREEN = "offscreen"
    NAME = "name"
    LANGUAGE = "language"
    TIMEZONE = "timezone"
    QUIET = "quiet"
    DAYSOFF = "daysoff"
    MAIL = "mail"
    RECEIPTS = "receipts"
    REVOKE = "revoke"
    PUBLIC = "public"


GERMAN = {
    Verb.CHARACTER: "charakter",
    Verb.DRAW: "ziehen",
    Verb.DISCARD: "ablegen",
    Verb.TRADE: "tauschen",
    Verb.BEGIN: "beginnen",
    Verb.FRAME: "szene",
    Verb.WITH: "mit",
    Verb.PERIL: "gefahr",
    Verb.CONSENT: "einverstanden",
    Verb.REFUSE: "ablehnen",
    Verb.STORY: "geschichte",
    Verb.ENTER: "auftreten",
    Verb.DONE: "fertig",
    Verb.CLOSE: "ende",
    Verb.CHALLENGE: "konflikt",
    Verb.ACCEPT: "annehmen",
    Verb.BACKDOWN: "nachgeben",
    Verb.ALLY: "verbünden",
    Verb.SUPPORT: "unterstützen",
    Verb.PASS: "passen",
    Verb.SACRIFICE: "opfern",
    Verb.NARRATE: "erzählen",
    Verb.OBJECT: "einspruch",
    Verb.OVERRULE: "überstimmen",
    Verb.REWRITE: "umschreiben",
    Verb.OOC: "ot",
    Verb.POST: "senden",
    Verb.YES: "ja",
    Verb.NO: "nein",
    Verb.STATUS: "stand",
    Verb.HELP: "hilfe",
    Verb.EXTEND: "verlängern",
    Verb.RESUME: "fortsetzen",
    Verb.AWAY: "abwesend",
    Verb.QUIT: "aussteigen",
    Verb.XCARD: "xkarte",
    Verb.ORDER: "dauerauftrag",
    Verb.PACE: "tempo",
    Verb.INVITE: "einladen",
    Verb.AVOID: "meiden",
    Verb.OFFSCREEN: "ausblenden",
    Verb.LANGUAGE: "sprache",
    Verb.TIMEZONE: "zeitzone",
    Verb.QUIET: "ruhezeit",
    Verb.DAYSOFF: "ruhetage",
    Verb.RECEIPTS: "quittungen",
    Verb.REVOKE: "widerrufen",
    Verb.PUBLIC: "öffentlich",
}


def fold(text: str) -> str:
    """Text without case and accents, with "ü" and "ue" alike, for comparing what people type."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(UNACCENTED))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"(?<=[aou])e", "", plain)


# Letters that Unicode does not take apart into a base and an accent.
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o"})

SPELLINGS = {verb.value: verb for verb in Verb} | {word: verb for verb, word in GERMAN.items()}
VERBS = {fold(word): verb for word, verb in SPELLINGS.items()}


def find_verb(word: str) -> Verb | None:
    """Also "back down", "x-card" and "time zone"."""
    return VERBS.get(fold(re.sub(r"[\s-]", "", word)))


def nearest_spelling(word: str) -> str | None:
    return next(iter(get_close_matches(word.lower(), SPELLINGS, n=1, cutoff=0.7)), None)


def spell(verb: Verb, *arguments: object) -> str:
    """A command as the reader would type it."""
    word = GERMAN.get(verb, verb.value) if get_language() == "de" else verb.value
    return " ".join([f"/{word}", *map(str, arguments)])


def one_line(text: str) -> str:
    """A name or title, without line breaks, control characters or direction overrides."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", " ", text).split())
