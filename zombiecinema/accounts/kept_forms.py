"""Keeps a form that was sent while signed out, and fills it in again after signing in."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _

View = Callable[..., HttpResponse]

KEPT = "kept_form"
KEPT_SECONDS = 3600
# More than the longest form that we would accept.
MOST_CHARACTERS = 100_000


def sign_in_and_return(view: View) -> View:
    """Does what `login_required` does, but keeps a posted form for `kept_values`."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not request.user.is_authenticated:
            _keep(request)
            return redirect_to_login(request.get_full_path())
        if request.method == "POST" and _kept(request):
            del request.session[KEPT]
        return view(request, *args, **kwargs)

    return guarded


def kept_values(
    request: HttpRequest, form: "type[forms.Form | forms.ModelForm[Any]]"
) -> dict[str, Any]:
    """Returns what this page's form held when it was sent signed out, as its initial values."""
    if not (values := _kept(request)):
        return {}
    messages.warning(request, _("Here is your form as you left it. It has not been sent yet."))
    data = MultiValueDict(values)
    return {
        name: field.widget.value_from_datadict(data, MultiValueDict(), name)
        for name, field in form.base_fields.items()
    }


def _keep(request: HttpRequest) -> None:
    values = {name: each for name, each in request.POST.lists() if name != "csrfmiddlewaretoken"}
    if values and len(str(values)) <= MOST_CHARACTERS:
        until = time.time() + KEPT_SECONDS
        request.session[KEPT] = {"path": request.path, "until": until, "values": values}
        messages.warning(request, _("You were signed out. Sign in, and your form will be there."))


def _kept(request: HttpRequest) -> dict[str, list[str]]:
    kept = request.session.get(KEPT)
    if not kept or kept["path"] != request.path or kept["until"] < time.time():
        return {}
    return dict(kept["values"])
