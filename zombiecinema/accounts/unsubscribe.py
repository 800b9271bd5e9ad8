"""One-click unsubscribe (RFC 8058). Link scanners follow every link, so only a POST acts."""

from django.conf import settings
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import translation
from django.utils.module_loading import import_string
from django.views.decorators.csrf import csrf_exempt

from zombiecinema.accounts.models import Player

SALT = "unsubscribe"


def unsubscribe_url(player: Player) -> str:
    token = signing.Signer(salt=SALT).sign(str(player.pk))
    return settings.SITE_URL + reverse("unsubscribe", args=[token])


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    try:
        pk = signing.Signer(salt=SALT).unsign(token)
    except signing.BadSignature:
        raise Http404 from None
    player = get_object_or_404(Player, pk=pk, deleted=False)
    if request.method == "POST":
        player.mail = Player.Mail.BUNDLED if "undo" in request.POST else Player.Mail.OFF
        player.save(update_fields=["mail"])
        import_string(settings.ACCOUNTS_SETTINGS_CHANGED)(player, ["mail"])
    with translation.override(player.language):
        return render(request, "account/unsubscribe.html", {"off": player.mail == Player.Mail.OFF})
