"""Says of one line whether it reads like a business card or like a sentence."""

import re

from zombiecinema.mailroom.reading.headers import ADDRESS

_LINK_TARGET = re.compile(
    r"\]\((?>[^()\s]*)\)|(?<=\S) ?[<(](?:https?://|mailto:|tel:)(?>[^<>()\s]*)[>)]"
)
_DECORATION = re.compile(r"[\[*®™`]|^#+ |(?<!\w)_(?=[^\W_])|(?<=[^\W_])_(?!\w)")
_SEPARATOR = re.compile(r" ?[|·•│] ?|, | [/–—-]+ ")
_LABEL = r"(?:[^\w\s]{1,3} ?)?(?:[^\W\d][\w.-]{0,14}(?: \w{1,10})?\.?: ?|[^\W\d]\.? )?"
_PHONE_LABEL = r"(?:tel|phone|fon|fax|mob|cell|handy|office|direct|durchwahl|büro)\w*\.? ?"
_DETAIL = re.compile(
    rf"(?:{_LABEL}|(?i:{_PHONE_LABEL}|e-?mail |web |internet ))<?"
    rf"(?:\+?(?:[ ()./–-]{{0,3}}\d){{7,16}}(?: .{{0,40}})?|{ADDRESS.pattern}"
    r"|(?:https?://|www\.)\S+|[\w-]+\.(?:com|org|net|de|at|ch|io|eu|co\.uk)(?:/\S*)?|@\w+)>?"
    r"|(?:[A-Z]{1,2}-)?\d{4,5} [A-ZÄÖÜ][\w .()/-]{2,30}"
    r"|(?:[A-Z][\w ]{1,25} )?(?:[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}|[A-Z]{2} \d{5}(?:-\d{4})?)"
    r"|\d{1,5}\w? (?:[A-Z]\w+ ){1,3}(?:Road|Rd|Street|St|Avenue|Ave|Lane|Way|Drive|Square|Blvd)\.?"
    r"|[A-ZÄÖÜ][\w .-]{0,30}(?i:straße|strasse|str\.|weg|platz|allee|gasse|ring|damm) ?\d+ ?\w?"
)
_REGISTER = re.compile(
    r"\bHR[AB] ?\d|\bUSt\.?-?Id|\bVAT (?:no|reg|id|number)|\bIBAN\b|steuer-?n(?:r|ummer)"
    r"|^(?:amtsgericht|registergericht|handelsregister|sitz der gesellschaft)\b"
    r"|^(?:sitz|geschäftsführ\w+|vorstand|vorsitzende\w*[\w ]{0,25}|aufsichtsrat\w*) ?:"
    r"|\bcompany (?:no|number|reg)|\bregistered (?:office|no|number|charity|in england)"
    r"|^(?:pflichtangaben|impressum)\b.{0,60}(?:www|http)",
    re.I,
)
_JOB = re.compile(
    r"\b(?:head of|manager|director|officer|engineer|developer|consultant|analyst|assistant|lead"
    r"|specialist|coordinator|associate|partner|founder|president|professor|lecturer|teacher|senior"
    r"|designer|accountant|solicitor|attorney|advis[eo]r|executive|administrator|ce[o]|c[tfo]o|vp"
    r"|editor|researcher|scientist|architect|secretary|technician|freelance|owner|inhaber(?:in)?"
    r"|department|university|institute|sales|marketing|accounts|ltd|limited|inc|llc|llp|plc|corp"
    r"|gmbh|mbh|ag|kg|ohg|gbr|e\.v|abteilung|vertrieb|einkauf|universität|institut|kanzlei|praxis"
    r"|\w*(?:leiter|leitung|berater|referent|bearbeiter|entwickler|ingenieur|anw[aä]lt)(?:in)?)\b",
    re.I,
)
_ABBREVIATED = re.compile(r"\b(?:Ltd|Inc|Co|Corp|Jr|Str|St|Rd|Ave|Sc|Ing|[^\W\d_])\.$")
_SMALL_WORDS = {"of", "and", "for", "the", "at", "und", "für", "der", "von", "am", "im", "in"}
_LONGEST_CARD_LINE = 300
SPEECH = tuple("\"“„«»‘'")


def bare(text: str) -> str:
    """A line without its Markdown and the targets of its links."""
    return " ".join(_DECORATION.sub("", _LINK_TARGET.sub("", text[:3000])).split())


def fields(text: str) -> list[str]:
    """The parts of "Kim Example | Head of Claims"."""
    return [field.strip() for field in _SEPARATOR.split(text) if field.strip()] or [text]


def lower_case_words(text: str) -> int:
    found = (word.strip(",;:.!?") for word in text.split())
    return sum(word.isalpha() and word.islower() and word not in _SMALL_WORDS for word in found)


def is_sentence(text: str) -> bool:
    closed = text.rstrip(")").endswith((*".!?…:—", *SPEECH, "”", "’"))
    return (
        (closed and not _ABBREVIATED.search(text))
        or text.startswith(SPEECH)
        or lower_case_words(text) > 3
    )


def is_register_entry(text: str) -> bool:
    """Whether a line has what the law makes a company print."""
    return len(text) < _LONGEST_CARD_LINE and bool(_REGISTER.search(text))


def is_contact(text: str) -> bool:
    """Whether a line gives a phone number, an address of any kind, or a register entry."""
    if len(text) > _LONGEST_CARD_LINE or text.startswith(SPEECH):
        return False
    if re.match(r"\w{1,10}: ", text):
        text = text.removesuffix(".")
    return is_register_entry(text) or (
        not is_sentence(text) and any(_DETAIL.fullmatch(field) for field in fields(text))
    )


def is_job(text: str) -> bool:
    """Whether a line names a post or an employer."""
    return len(text) < _LONGEST_CARD_LINE and not is_sentence(text) and bool(_JOB.search(text))
