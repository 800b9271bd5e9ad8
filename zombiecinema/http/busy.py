"""Turns a request away for a moment, where letting it wait would leave no thread for others."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

SECONDS = "3"


class Busy(Exception):
    """Too many requests are waiting for the same kind of work."""


class BusyMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Busy):
            return None
        response = render(request, "503.html", status=503)
        # A browser follows the second by itself.
        response["Retry-After"] = response["Refresh"] = SECONDS
        add_never_cache_headers(response)
        return response
