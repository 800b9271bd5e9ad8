"""Text that software adds to a mail: a phone's tagline, a legal notice, a gateway's warning."""

import re

from zombiecinema.mailroom.reading.vocabulary import GATEWAY_NOTICE, TAGLINE

_LONGEST_TAGLINE = 200
_TAGLINE_BEGINS = re.compile(
    r"(?<=[.!?…]) *(?=[A-Z])|(?<=[a-zäöüß]) ?(?=Sent from|Von meinem|Gesendet |Get Outlook)"
)
_NOTICE_BEGINS = re.compile(
    r"\W{0,5}(?:this|the (?:information|contents?|views|sender|opinions)|if you|any |please|we "
    r"|important|legal|privacy|confidential|disclaimer|notice|caution|warning"
    r"|e-?mails?|internet|although|unless|all |for (?:more )?information|think|save |no virus"
    r"|virus|scanned|diese|der inhalt|die (?:information|in dieser|unbefugte)|wenn sie|falls sie"
    r"|sollten sie|das unerlaubte|jede|bitte|(?:wichtiger |rechtlicher )?hinweis|vertraulich"
    r"|haftung|information|datenschutz|unsere|virenfrei|denken sie|sparen sie|p )",
    re.I,
)
_ABOUT_MAIL = re.compile(
    r"\b(?:this|these|diese[rs]?) (?:\w+ )?(?:e-?mail|mail|message|communication|transmission"
    r"|nachricht|mitteilung)|\bthe information (?:transmitted|contained)",
    re.I,
)
_ADDRESSEE = re.compile(r"intended recipient|the sender|richtige adressat|den absender", re.I)
_LEGAL_CLUES = [
    re.compile(clue, re.I)
    for clue in (
        r"confidential|vertraulich",
        r"privileged|proprietary|(?:rechtlich|gesetzlich) geschützt|legally protected",
        r"intended (?:solely|only|exclusively|for|recipient)|addressee|named recipient|adressat"
        r"|(?:beabsichtigte|vorgesehene|richtige|bezeichnete|genannte)n? empfänger",
        r"in error|by mistake|irrtümlich|versehentlich",
        r"(?:notify|inform|contact|tell) (?:the sender|us)|(?:den|dem) absender",
        r"unauthori[sz]ed|prohibited|unlawful|unbefugt|unerlaubt|nicht gestattet|untersagt"
        r"|unzulässig",
        r"disclos|disseminat|distribut|weitergabe|vervielfältig",
        r"liability|liable|haftung|those of the (?:author|sender)|not necessarily",
        r"attachments?|files transmitted|anhänge|anlagen",
        r"viruses|malware|\bviren\b|error-free",
    )
]
# One of these is enough.
_STOCK_SENTENCE = re.compile(
    r"(?:consider|think of|think about) the environment.{0,40}\bprint|think before (?:you )?print"
    r"|print(?:ing)? this e-?mail|(?:e-?mail|nachricht) (?:wirklich )?(?:aus)?(?:zu)?drucken"
    r"|(?:mail|message) (?:has been|was) (?:checked|scanned) (?:for viruses|by \w+)"
    r"|mail wurde .{0,60}auf viren|^(?:virus-?free|virenfrei)\W*(?:www|http)"
    r"|our privacy (?:policy|notice|statement)|(?:process|use|handle) your personal data"
    r"|(?:datenschutz|personenbezogene).{0,80}(?:finden sie|www\.|http)",
    re.I,
)
NOTICE_HEADING = re.compile(
    r"\W*(?:(?:legal|important|e-?mail|confidentiality|privacy) )*(?:disclaimer|notice)\W*"
    r"|\W*(?:wichtiger |rechtlicher |vertraulichkeits)?hinweis\W*|\W*haftungsausschluss\W*",
    re.I,
)
_WARNING_BEGINS = re.compile(r"\W{0,5}(?:ext(?:ern(?:al)?)?\W*$|ext(?:ern(?:al)?)?\]|ZjQcm)", re.I)
_WARNING_CLUES = re.compile(
    r"extern|phishing|\bspam|sender|absender|attachment|anhäng|\blinks\b|click|klick|e-?mail"
    r"|organi[sz]ation|suspicious|verdächtig",
    re.I,
)


def is_tagline(text: str) -> bool:
    return len(text) < _LONGEST_TAGLINE and bool(TAGLINE.fullmatch(text.strip("-–— .!📱")))


def without_tagline(text: str) -> str:
    """A line without the tagline that a phone ran into its end."""
    for gap in _TAGLINE_BEGINS.finditer(text, max(0, len(text) - _LONGEST_TAGLINE)):
        if is_tagline(text[gap.end() :]):
            return text[: gap.start()]
    return text


def is_notice(text: str, *, follows_another: bool = False) -> bool:
    """Whether a paragraph is a legal, antivirus or save-paper notice."""
    if not follows_another and not _NOTICE_BEGINS.match(text):
        return False
    clues = sum(bool(clue.search(text)) for clue in _LEGAL_CLUES)
    secret = _LEGAL_CLUES[0].search(text)
    about_mail = bool(_ABOUT_MAIL.search(text))
    return (
        bool(_STOCK_SENTENCE.search(text[:300]))
        or clues >= (2 if about_mail or follows_another or _ADDRESSEE.search(text) else 4)
        or (about_mail and "mail" in text.lower() and bool(secret or GATEWAY_NOTICE.search(text)))
    )


def is_warning(text: str) -> bool:
    """Whether a paragraph is what a gateway puts into mail from outside, ours included."""
    clues = {clue.lower() for clue in _WARNING_CLUES.findall(text)}
    return len(clues) > 1 or bool(
        GATEWAY_NOTICE.search(text) or _WARNING_BEGINS.match(text) or is_notice(text)
    )
