"""The film page's small fields each have a button. Another button must not lose their words."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.lexicon.text import one_line
from games.models.film import LONGEST_SETTING
from games.views.pressed import DATED_OPTIONS, SUBJECT_OPTIONS


def warn_of_unsent_fields(request: HttpRequest) -> None:
    """Quotes what was typed into a field that this press did not send."""
    action, option = request.POST.get("action"), request.POST.get("option")
    route = request.resolver_match and request.resolver_match.url_name
    sent = {
        "address": route == "invite",
        "own_name": action == "name",
        "proposal": action == "propose",
        "subject": option in SUBJECT_OPTIONS,
        "until": option in DATED_OPTIONS,
    }
    for name in (name for name in sent if not sent[name]):
        if words := one_line(request.POST.get(name, "")[:LONGEST_SETTING]):
            warning = _("This was not sent, since its field has a button of its own: {words}")
            messages.warning(request, warning.format(words=words))
