"""Lets only the mail provider reach the webhooks, and only the webhooks take large requests."""

import threading
from base64 import b64encode
from collections.abc import Callable
from contextlib import nullcontext

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare

PATH = "webhooks/"

View = Callable[[HttpRequest], HttpResponse]


def guard_webhooks(get_response: View) -> View:
    if not settings.MAIL_WEBHOOK_SECRET:
        raise MiddlewareNotUsed
    credentials = b64encode(settings.MAIL_WEBHOOK_SECRET.encode())
    # django-anymail parses a request in memory, so large ones take turns.
    turn = threading.Lock()

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else 0
        is_webhook = request.path_info.startswith(f"/{PATH}")
        given = request.headers.get("Authorization", "").rpartition(" ")[2]
        if is_webhook and not constant_time_compare(given, credentials):
            # Some providers send their password only when asked for it.
            return HttpResponse(status=401, headers={"WWW-Authenticate": 'Basic realm="webhooks"'})
        if size > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_webhook else settings.LARGEST_FORM):
            return HttpResponse("The request is too large.", "text/plain", status=413)
        with turn if size > settings.LARGEST_FORM else nullcontext():
            return get_response(request)

    return middleware
