"""Times and lengths of time, as the reader's language shows them."""

from datetime import datetime, timedelta, tzinfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def show_time(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    # Translators: a Django date format, for a deadline.
    pattern = _("D j M, H:i")
    return f"{date_format(local, pattern)} {local.tzname()}"


def show_duration(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    if seconds % 86400 == 0 and seconds > 86400:
        return ngettext("{n} day", "{n} days", seconds // 86400).format(n=seconds // 86400)
    if seconds % 3600 == 0:
        return ngettext("{n} hour", "{n} hours", seconds // 3600).format(n=seconds // 3600)
    if seconds % 60 == 0:
        return ngettext("{n} minute", "{n} minutes", seconds // 60).format(n=seconds // 60)
    return ngettext("{n} second", "{n} seconds", seconds).format(n=seconds)
