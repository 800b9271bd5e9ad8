"""Email addresses as people type and paste them."""

import re
import unicodedata
from collections.abc import Iterator

import idna
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.utils.translation import gettext as _

LONGEST = 254
QUOTES = "\"'“”„‘’‚«»‹›`"
# What a list, a sentence or a chat puts around an address.
WRAPPING = QUOTES + "()[]*•.!?:"
JOINING = {"and", "und", "&", "+"}
LIST_MARK = re.compile(r"^[ \t]*(?:[-–*•·]|\d{1,2}[.)]|(?:to|an|b?cc):)[ \t]+", re.I | re.M)
# Apostrophes are no quotes here, since names and addresses have them.
QUOTED_NAME = re.compile(
    r"""(?<![^\s,;>])(?:["“„](?:\\.|[^"“”„\\\n]){0,200}["“”]|\([^()@\n]{0,200}\))\s*(?=<)"""
)
# Such as Bo <bo@x.org>, Bo (bo@x.org), or Outlook's Bo [mailto:bo@x.org].
BRACKETED = re.compile(r"<([^<>]*)>|[(\[]\s*([^\s()\[\]<>@]+@[^\s()\[\]<>]+)\s*[)\]]")
COMMENT = re.compile(r"\([^()@\n]{0,200}\)")
LACKS_ITS_AT = re.compile(r"\w\w\.[a-z]{2,}\W*$")


def clean_address(typed: str) -> str:
    """The bare address in lower case, with an international domain in its ASCII form."""
    plain = _plain(typed).strip()
    bracketed = re.search(r"<([^<>]*)>$", plain)
    local, _at, domain = (bracketed[1] if bracketed else plain).strip().lower().rpartition("@")
    local = local.removeprefix("mailto:")
    try:
        # Python's own codec is of 2003, and would turn straße.de into strasse.de.
        domain = domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
        address = f"{local}@{domain}"
        EmailValidator()(address)
        if len(address) <= LONGEST and '"' not in address:
            return address
    except (UnicodeError, ValidationError):
        pass
    raise ValidationError(_("“%(typed)s” is not an email address.") % {"typed": typed.strip()})


def clean_addresses(typed: str) -> list[str]:
    """Every address in a list, as a mail app, a spreadsheet or a chat gives it.

    Nobody is dropped in silence: what is neither an address nor a name beside one is an error.
    """
    text = COMMENT.sub(" ", QUOTED_NAME.sub(" ", LIST_MARK.sub("", _plain(typed))))
    found: list[str] = []
    for line in text.splitlines():
        for entry in _entries(line):
            found += dict.fromkeys(map(clean_address, _addresses_in(entry)))
    return found


def _plain(typed: str) -> str:
    """Without invisible marks, wide forms and odd spaces, which come along when copying."""
    text = unicodedata.normalize("NFKC", typed)
    return "".join(char for char in text if unicodedata.category(char) != "Cf")


def _entries(line: str) -> Iterator[str]:
    """A line's entries, less the names that stand apart from their address."""
    for group in line.split(";"):
        entries = group.split(",")
        for entry, following in zip(entries, [*entries[1:], ""], strict=True):
            # "Berg, Anna <a@x.org>; …" is one person. "Ann, Bo <b@x.org>" may be two.
            named = BRACKETED.search(following)
            is_surname = named and (";" in line or entry.strip().lower() in named[0].lower())
            if is_surname and _is_name(entry):
                continue
            # A spreadsheet's row has the name in a cell of its own.
            cells = entry.split("\t")
            is_row = entry.count("@") == 1
            yield " ".join(cell for cell in cells if not (is_row and _is_name(cell)))


def _is_name(words: str) -> bool:
    return "@" not in words and "<" not in words and not LACKS_ITS_AT.search(words)


def _addresses_in(entry: str) -> Iterator[str]:
    """All in an entry that is meant as an address."""
    at = 0
    for bracketed in BRACKETED.finditer(entry):
        address = bracketed[1] or bracketed[2] or bracketed[0]
        before = entry[at : bracketed.start()].split()
        # Some clients give the address's first half as the name.
        named = (word for word in before if not address.lower().startswith(f"{word.lower()}@"))
        yield from (word.strip(WRAPPING) for word in named if word != "@" and not _is_name(word))
        yield address
        at = bracketed.end()
    rest = re.sub(r"^(?!\s*mailto:)[^@:]+:\s", "", entry[at:])  # Bo: bo@x.org
    words = (word.strip(WRAPPING) for word in rest.split())
    yield from (word for word in words if word and word.lower() not in JOINING)
