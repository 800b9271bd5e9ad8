"""The verbs of the commands: what each is like, and how it is spelled."""

import re
from difflib import get_close_matches
from enum import Flag, StrEnum, auto

from django.utils.translation import get_language

from games import lexicon
from games.lexicon.text import fold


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
    UNDO = "undo"
    EDIT = "edit"
    DROP = "drop"
    TRIM = "trim"
    LITTER = "litter"
    RESTORE = "restore"
    RETITLE = "retitle"
    BLURB = "blurb"
    EDITOR = "editor"
    RECAP = "recap"
    STATUS = "status"
    HELP = "help"
    EXTEND = "extend"
    PAUSE = "pause"
    RESUME = "resume"
    AWAY = "away"
    QUIT = "quit"
    XCARD = "xcard"
    ORDER = "order"
    NEXT = "next"
    IFWIN = "ifwin"
    AHEAD = "ahead"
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
    SHARE = "share"
    COMMENTS = "comments"
    CHAT = "chat"
    SEQUEL = "sequel"
    SURVIVOR = "survivor"
    KEEP = "keep"
    UNAVOID = "unavoid"
    TITLE = "title"
    SETTING = "setting"
    OPENING = "opening"
    ADOPT = "adopt"
    STARTER = "starter"
    REMOVE = "remove"
    HOST = "host"
    LINK = "link"
    NEWLINK = "newlink"
    CANCEL = "cancel"
    LIST = "list"
    UNLIST = "unlist"
    ADMIT = "admit"
    TURNAWAY = "turnaway"
    BLOCK = "block"
    UNBLOCK = "unblock"
    REPORT = "report"
    TABLES = "tables"


class Trait(Flag):
    NONE = 0
    # A move of the game, as against table talk, a setting or a matter of the table.
    MOVE = auto()
    # It goes on with the scene, so a post above it in the same message must not end the scene.
    IN_SCENE = auto()
    # It qualifies the framing or story post in its message.
    QUALIFIER = auto()
    # It answers a question, even without its slash.
    ANSWER = auto()
    # Text above it explains it, at whatever length, and so is table talk.
    EXPLAINED = auto()
    # The rest of its line is prose, in which a slash word is no command.
    CHATTY = auto()
    # The rest of its line is a name or a number.
    NAMING = auto()
    # Without its slash it would give away a sealed side, or pass for story.
    TARGETED = auto()
    # Its words never become table talk.
    PRIVATE = auto()
    # The table must not learn who used it.
    ANONYMOUS = auto()
    # It comes last in its message, since a post would bring its player back.
    FAREWELL = auto()
    # It gives a move ahead, and so is played after the moves that it may depend on.
    EARLY = auto()
    # Alone, it only speaks of a held message.
    ABOUT_HELD = auto()

    # Its button needs the words in the composer; or takes them into the story, if there are any.
    NEEDS_TEXT = auto()
    CARRIES_TEXT = auto()
    # Bare text in a reply does the same.
    JUST_WRITE = auto()
    # It turns down what was asked.
    DECLINES = auto()
    # Where the page shows its buttons: with the cards, with the breaks, or never folded away.
    CARD = auto()
    BREAK = auto()
    IN_SIGHT = auto()
    # Its buttons, such as "Space 4", don't say what kind of move they are.
    UNNAMED = auto()


T = Trait
TRAITS = {
    Verb.CHARACTER: T.MOVE | T.CHATTY | T.NEEDS_TEXT | T.JUST_WRITE,
    Verb.DRAW: T.EXPLAINED | T.CARD | T.UNNAMED,
    Verb.DISCARD: T.EXPLAINED | T.CARD | T.UNNAMED,
    Verb.TRADE: T.EXPLAINED | T.CARD | T.UNNAMED,
    Verb.BEGIN: T.IN_SIGHT,
    Verb.FRAME: T.MOVE | T.NEEDS_TEXT | T.JUST_WRITE,
    Verb.WITH: T.MOVE | T.QUALIFIER | T.NAMING,
    Verb.PERIL: T.MOVE | T.QUALIFIER | T.NAMING,
    Verb.CONSENT: T.MOVE | T.ANSWER | T.CARRIES_TEXT,
    Verb.REFUSE: T.MOVE | T.ANSWER | T.DECLINES,
    Verb.STORY: T.MOVE | T.IN_SCENE | T.CHATTY | T.NEEDS_TEXT | T.JUST_WRITE | T.IN_SIGHT,
    Verb.ENTER: T.MOVE | T.IN_SCENE | T.CARRIES_TEXT,
    Verb.DONE: T.MOVE | T.IN_SCENE | T.ANSWER | T.CARRIES_TEXT | T.DECLINES,
    Verb.CLOSE: T.MOVE | T.IN_SCENE | T.ANSWER | T.CARRIES_TEXT,
    Verb.CHALLENGE: T.MOVE | T.IN_SCENE | T.TARGETED | T.NEEDS_TEXT,
    Verb.ACCEPT: T.MOVE | T.ANSWER | T.CARRIES_TEXT,
    Verb.BACKDOWN: T.MOVE | T.ANSWER | T.CARRIES_TEXT | T.DECLINES,
    Verb.ALLY: T.MOVE | T.NAMING | T.TARGETED | T.CARRIES_TEXT,
    Verb.SUPPORT: T.MOVE | T.NAMING | T.TARGETED | T.CARRIES_TEXT,
    Verb.PASS: T.MOVE | T.ANSWER | T.DECLINES,
    Verb.SACRIFICE: T.MOVE | T.IN_SCENE | T.NAMING | T.TARGETED | T.CARRIES_TEXT | T.UNNAMED,
    Verb.NARRATE: T.MOVE | T.CHATTY | T.NEEDS_TEXT | T.JUST_WRITE,
    Verb.OBJECT: T.EXPLAINED | T.NAMING,
    Verb.VETO: T.EXPLAINED | T.NAMING | T.UNNAMED,
    Verb.OVERRULE: T.MOVE | T.QUALIFIER | T.NEEDS_TEXT,
    Verb.ZOMBIES: T.MOVE | T.QUALIFIER,
    Verb.REWRITE: T.MOVE | T.NEEDS_TEXT,
    Verb.OOC: T.CHATTY | T.ABOUT_HELD | T.NEEDS_TEXT | T.IN_SIGHT,
    Verb.POST: T.EXPLAINED | T.ABOUT_HELD,
    Verb.YES: T.MOVE | T.ANSWER | T.ABOUT_HELD,
    Verb.NO: T.MOVE | T.ANSWER | T.ABOUT_HELD,
    Verb.UNDO: T.EXPLAINED,
    Verb.EDIT: T.CHATTY,
    Verb.DROP: T.EXPLAINED,
    Verb.TRIM: T.CHATTY,
    Verb.RESTORE: T.EXPLAINED,
    Verb.RETITLE: T.CHATTY,
    Verb.BLURB: T.CHATTY,
    Verb.EDITOR: T.EXPLAINED | T.NAMING,
    Verb.EXTEND: T.EXPLAINED | T.BREAK,
    Verb.PAUSE: T.EXPLAINED | T.BREAK,
    Verb.RESUME: T.EXPLAINED | T.IN_SIGHT,
    Verb.AWAY: T.EXPLAINED | T.FAREWELL | T.BREAK,
    Verb.QUIT: T.EXPLAINED | T.FAREWELL | T.DECLINES,
    Verb.XCARD: T.PRIVATE,
    Verb.ORDER: T.PRIVATE | T.NAMING,
    Verb.NEXT: T.PRIVATE | T.EARLY | T.NEEDS_TEXT,
    Verb.IFWIN: T.PRIVATE | T.EARLY | T.CHATTY | T.NEEDS_TEXT,
    Verb.AHEAD: T.PRIVATE | T.EARLY | T.NAMING,
    Verb.INVITE: T.PRIVATE,
    Verb.AVOID: T.PRIVATE | T.ANONYMOUS,
    Verb.OFFSCREEN: T.PRIVATE | T.ANONYMOUS,
    Verb.PUBLIC: T.PRIVATE,
    Verb.SHARE: T.PRIVATE,
    Verb.COMMENTS: T.EXPLAINED,
    Verb.CHAT: T.PRIVATE | T.EXPLAINED,
    Verb.SEQUEL: T.EXPLAINED,
    Verb.SURVIVOR: T.EXPLAINED,
    Verb.KEEP: T.EXPLAINED | T.CARD | T.DECLINES,
    Verb.UNAVOID: T.PRIVATE | T.ANONYMOUS,
    Verb.TITLE: T.CHATTY,
    Verb.SETTING: T.CHATTY,
    Verb.OPENING: T.CHATTY,
    Verb.ADOPT: T.EXPLAINED | T.NAMING,
    Verb.STARTER: T.PRIVATE | T.NAMING,
    Verb.REMOVE: T.PRIVATE | T.EXPLAINED | T.NAMING,
    Verb.HOST: T.PRIVATE | T.EXPLAINED | T.NAMING,
    Verb.CANCEL: T.EXPLAINED | T.FAREWELL,
    Verb.LIST: T.PRIVATE | T.EXPLAINED,
    Verb.UNLIST: T.EXPLAINED,
    Verb.ADMIT: T.PRIVATE | T.NAMING,
    Verb.TURNAWAY: T.PRIVATE | T.NAMING,
    Verb.BLOCK: T.PRIVATE | T.NAMING,
    Verb.UNBLOCK: T.PRIVATE | T.NAMING,
    Verb.REPORT: T.PRIVATE | T.CHATTY,
}

SPELLINGS = {
    word: Verb(verb)
    for each in lexicon.read("words").values()
    for verb, word in each["commands"].items()
}
VERBS = {fold(word): verb for word, verb in SPELLINGS.items()}


def has(verb: Verb | None, trait: Trait) -> bool:
    """Whether the verb has any of these traits. Bare text, which has no verb, has none."""
    return verb is not None and bool(TRAITS.get(verb, Trait.NONE) & trait)


def find_verb(word: str) -> Verb | None:
    """Returns the verb that a word spells in any language, also as "back down" or "x-card"."""
    return VERBS.get(fold(re.sub(r"[\s-]", "", word)))


def nearest_spelling(word: str) -> str | None:
    """Returns the command word that this may be a slip for."""
    return next(iter(get_close_matches(word.lower(), SPELLINGS, n=1, cutoff=0.7)), None)


def spell(verb: Verb, *arguments: object) -> str:
    """Returns a command as the reader would type it."""
    lexicons = lexicon.read("words")
    word = lexicons.get(get_language() or "", lexicons["en"])["commands"][verb]
    return " ".join([f"/{word}", *map(str, arguments)])
