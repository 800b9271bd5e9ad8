"""Taking one's data along, and deleting the account. Both reach into films, so they are here."""

from django import forms
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.actions import erasure
from games.audience.own_data import own_data
from zombiecinema.accounts.blocked import even_if_blocked, holder
from zombiecinema.accounts.forms import AddressField
from zombiecinema.accounts.models import Player


class Confirmation(forms.Form):
    email = AddressField(label=_("To confirm, type your address"))


@never_cache
@even_if_blocked
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = holder(request)
    assert player
    return JsonResponse(
        own_data(player),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": content_disposition_header(True, "zombie-cinema.json")},
    )


@never_cache
@even_if_blocked
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = holder(request)
    assert player
    form = Confirmation(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if Player.objects.find(form.cleaned_data["email"]) == player:
            erasure.delete_account(player)
            auth.logout(request)
            messages.success(request, gettext("Your account is deleted. Thank you for playing."))
            return redirect("front")
        form.add_error("email", gettext("That is not your address, so nothing was deleted."))
    agreed = player.seats.filter(agrees=True).order_by("game__title")
    titles = agreed.values_list("game__title", flat=True).distinct()
    return render(request, "account/delete.html", {"form": form, "agreed": titles})
