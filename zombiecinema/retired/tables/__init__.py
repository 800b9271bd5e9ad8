"""Where each released name is now, by area."""

from zombiecinema.retired.tables import (
    door,
    incoming_mail,
    letters,
    mail_reading,
    outgoing_mail,
    plain_words,
    site,
)

AREAS = door, incoming_mail, letters, mail_reading, outgoing_mail, plain_words, site
MOVED = {old: new for area in AREAS for old, new in area.MOVED.items()}
