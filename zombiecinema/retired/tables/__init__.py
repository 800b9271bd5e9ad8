"""Where each released name is now, by area."""

from zombiecinema.retired.tables import (
    door,
    hosting,
    incoming_mail,
    letters,
    mail_reading,
    outgoing_mail,
    plain_words,
    search,
    site,
)

AREAS = (
    door,
    hosting,
    incoming_mail,
    letters,
    mail_reading,
    outgoing_mail,
    plain_words,
    search,
    site,
)
MOVED = {old: new for area in AREAS for old, new in area.MOVED.items()}
