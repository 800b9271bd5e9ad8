"""The settings page, and the small POSTs that change one setting."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.dates import WEEKDAYS
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from zombiecinema.accounts.forms import SignedIn
from zombiecinema.accounts.hours import zone_names
from zombiecinema.accounts.kept_forms import kept_values, sign_in_and_return
from zombiecinema.accounts.models import Player

RECEIPTS = [
    ("", gettext_lazy("For my first few replies")),
    ("True", gettext_lazy("For every reply")),
    ("False", gettext_lazy("Only when something needs my attention")),
]


def _zones() -> list[tuple[str, str]]:
    return [("", _("Ask my browser")), *((name, name.replace("_", " ")) for name in zone_names())]


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=_zones, required=False)
    days_off = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Days off"),
        choices=list(WEEKDAYS.items()),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "choices"}),
    )
    receipts = forms.NullBooleanField(
        label=gettext_lazy("Receipts"),
        help_text=gettext_lazy("A receipt says how your reply was understood."),
        required=False,
        widget=forms.Select(choices=RECEIPTS),
    )

    class Meta:
        model = Player
        fields = [
            "name",
            "language",
            "time_zone",
            "quiet_from",
            "quiet_until",
            "days_off",
            "mail",
            "receipts",
            "no_digests",
        ]
        labels = {
            "mail": gettext_lazy("Game mail"),
            "no_digests": gettext_lazy("No mail about my films' readers"),
        }
        help_texts = {
            "name": gettext_lazy("What the other players call you."),
            "mail": gettext_lazy(
                "A mail that asks for your move goes at once, unless mail is off."
            ),
        }
        widgets = {
            "quiet_from": forms.TimeInput({"type": "time"}, "%H:%M"),
            "quiet_until": forms.TimeInput({"type": "time"}, "%H:%M"),
            "mail": forms.RadioSelect,
        }

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if "@" in name:
            raise forms.ValidationError(_("Others see this name, so leave your address out of it."))
        return name

    def clean_days_off(self) -> list[int]:
        days = sorted(set(self.cleaned_data["days_off"]))
        if len(days) == len(WEEKDAYS):
            raise forms.ValidationError(_("Leave at least one day for playing."))
        return days


def _tell_the_films(player: Player, changed: list[str]) -> None:
    import_string(settings.ACCOUNTS_SETTINGS_CHANGED)(player, changed)


@sign_in_and_return
def edit(request: SignedIn) -> HttpResponse:
    data: Any = request.POST if request.method == "POST" else None
    # A copy, since even a refused form writes to its instance.
    player = Player.objects.get(pk=request.user.pk)
    form = PreferencesForm(data, instance=player, initial=kept_values(request, PreferencesForm))
    if not form.is_valid():
        return render(request, "account/settings.html", {"form": form})
    form.instance.save(update_fields=list(form.fields))
    _tell_the_films(player, form.changed_data)
    with translation.override(form.instance.language):
        messages.success(request, _("Your settings are saved."))
    return redirect("account_settings")


@login_required
@require_POST
def remove_reply_address(request: SignedIn, pk: int) -> HttpResponse:
    row = get_object_or_404(request.user.reply_addresses, pk=pk)
    row.delete()
    messages.success(request, _("{address} can no longer reply.").format(address=row.address))
    return redirect("account_settings")


@login_required
@require_POST
def learn_time_zone(request: SignedIn) -> HttpResponse:
    """Stores the browser's time zone unless one is known, so that travel moves no deadline."""
    zone = request.POST.get("zone", "")
    if zone not in zone_names():
        return HttpResponse(status=400)
    if Player.objects.filter(pk=request.user.pk, time_zone="").update(time_zone=zone):
        _tell_the_films(request.user, ["time_zone"])
    return HttpResponse(status=204)


@login_required
@require_POST
def resume_mail(request: SignedIn) -> HttpResponse:
    player = request.user
    player.bounces = 0
    if player.mail == Player.Mail.OFF:
        player.mail = Player.Mail.BUNDLED
    player.save(update_fields=["bounces", "mail"])
    messages.success(request, _("Your mail goes to {address} again.").format(address=player.email))
    back = request.POST.get("next", "")
    here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if here else settings.LOGIN_REDIRECT_URL)
