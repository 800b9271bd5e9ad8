"""The pages for adding, choosing and removing addresses.

allauth's own would refuse every address that was ever invited, since it has an account.
"""

from allauth.account.adapter import get_adapter
from allauth.account.forms import ConfirmLoginCodeForm
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from zombiecinema.accounts import ownership
from zombiecinema.accounts.codes import MailedCode
from zombiecinema.accounts.forms import AddressField, SignedIn, allow_code, code_page
from zombiecinema.accounts.models import Player

PENDING = "pending_address"


class AddForm(forms.Form):
    email = AddressField(
        label=gettext_lazy("Another address"),
        help_text=gettext_lazy("We mail it a code. Films that it was invited to become yours."),
    )


def _others(player: Player) -> QuerySet[EmailAddress]:
    rows: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=player, verified=True)
    return rows.exclude(email=player.email).order_by("email")


@login_required
def overview(request: SignedIn) -> HttpResponse:
    form = AddForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            _mail_code(request, form.cleaned_data["email"])
        except ValidationError as problem:
            form.add_error("email", problem)
        else:
            return redirect("account_confirm_address")
    page = {"form": form, "others": _others(request.user)}
    return render(request, "account/addresses.html", page)


def _mail_code(request: SignedIn, address: str) -> None:
    player, adapter = request.user, get_adapter()
    if address == player.email or _others(player).filter(email=address).exists():
        raise ValidationError(_("That address is yours already."))
    allow_code(request, address)
    code = adapter.generate_email_verification_code()
    MailedCode.fresh(address, code).keep(request, PENDING)
    adapter.send_mail("account/email/address_code", address, {"code": code, "player": player})


@login_required
def confirm(request: SignedIn) -> HttpResponse:
    pending, posted = MailedCode.awaited(request, PENDING), request.method == "POST"
    if not pending:
        if posted:
            messages.error(request, _("That code no longer works. Please ask for a new one."))
        return redirect("account_email")
    address = pending.address
    form = ConfirmLoginCodeForm(request.POST if posted else None, code=pending.code)
    if not form.is_valid():
        if posted:
            pending.after_wrong_try().keep(request, PENDING)
        return render(request, "account/address_code.html", {"form": form} | code_page(address))
    del request.session[PENDING]
    try:
        ownership.add_address(request.user, address)
    except ValidationError as problem:
        messages.error(request, problem.messages[0])
    else:
        # A new address is a new way in, so the old one hears of it.
        get_adapter().send_mail("account/email/address_added", request.user.email, {"new": address})
        messages.success(request, _("{address} is yours now.").format(address=address))
    return redirect("account_email")


@login_required
@require_POST
def use(request: SignedIn, pk: int) -> HttpResponse:
    address = get_object_or_404(_others(request.user), pk=pk).email
    ownership.send_mail_to(request.user, address)
    messages.success(request, _("Your mail now goes to {address}.").format(address=address))
    return redirect("account_email")


@login_required
@require_POST
def remove(request: SignedIn, pk: int) -> HttpResponse:
    row = get_object_or_404(_others(request.user), pk=pk)
    row.delete()
    request.user.reply_addresses.filter(address=row.email).delete()
    messages.success(request, _("{address} is removed.").format(address=row.email))
    return redirect("account_email")
