"""The page on which a player turns notifications on for a browser, and off for any."""

import hashlib

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.actions import devices
from games.channels.quiet_hours import quiet_until
from games.door.problem import Problem
from games.views.access import player_of

# In the order to look for them, since each browser also names its forebears.
BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {each: each for each in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


@sensitive_post_parameters()
@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def notifications(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    if request.POST.get("wish") == "key":
        return JsonResponse({"key": devices.site_key().public})
    try:
        _grant(request)
    except Problem as problem:
        messages.error(request, str(problem))
    return redirect("notifications")


def _page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    listed = [
        (device, hashlib.sha256(device.address.encode()).hexdigest())
        for device in player.devices.order_by("pk")
    ]
    context = {"devices": listed, "quiet_until": quiet_until(player)}
    return render(request, "channels/notifications.html", context)


def _grant(request: HttpRequest) -> None:
    form, player = request.POST, player_of(request)
    if form.get("wish") == "subscribe":
        address, p256dh, auth = (form.get(name, "") for name in ("address", "p256dh", "auth"))
        devices.subscribe(player, address, p256dh, auth, _name_of(request))
        messages.success(request, _("Notifications are on. A first one is on its way, as a test."))
    for device in player.devices.all():
        if form.get("test") == str(device.pk):
            devices.send_test(device)
            messages.success(request, _("A test message is on its way."))
        elif form.get("remove") == str(device.pk):
            device.delete()
            messages.success(request, _("That device gets no more notifications."))


def _name_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for mark, name in names.items() if mark in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return ", ".join(filter(None, found))
