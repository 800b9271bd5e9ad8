"""Email addresses as people type and paste them."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator
from django.utils.translation import gettext as _

LONGEST = 254


def clean_address(typed: str) -> str:
    """The bare address in lower case, with an international domain in its ASCII form."""
    bracketed = re.search(r"<([^<>]*)>$", typed.strip())
    local, _at, domain = (bracketed[1] if bracketed else typed).strip().lower().rpartition("@")
    local = local.removeprefix("mailto:")
    try:
        address = f"{local}@{domain.encode('idna').decode()}"
        EmailValidator()(address)
        if len(address) <= LONGEST and '"' not in address:
            return address
    except (UnicodeError, ValidationError):
        pass
    raise ValidationError(_("“%(typed)s” is not an email address.") % {"typed": typed.strip()})


def clean_addresses(typed: str) -> list[str]:
    """Reads a list of addresses, apart by commas, semicolons, spaces or lines."""
    addresses: list[str] = []
    for entry in re.split(r"[,;\n]", re.sub(r'"[^"\n]*"', " ", typed)):
        addresses += re.findall(r"<([^<>]*)>", entry) or entry.split()
    return [clean_address(address) for address in addresses]
