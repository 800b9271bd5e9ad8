"""The error pages for which Django's own views fall short."""

from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render

# The fields that people write at length in, on any of our forms.
WRITTEN = ("text", "setting", "opening", "addresses", "captions", "nature", "place", "stake")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Shows the page for a stale form, with whatever was written in it.

    Signing in from another tab is enough to get here.
    """
    try:
        texts = [text for name in WRITTEN for text in request.POST.getlist(name) if text.strip()]
    except UnreadablePostError:
        texts = []
    return render(request, "403_csrf.html", {"texts": texts}, status=403)


def too_many_requests(request: HttpRequest) -> HttpResponse:
    return render(request, "account/too_many.html", status=429)
