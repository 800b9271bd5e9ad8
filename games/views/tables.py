"""The open tables."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def tables(request: HttpRequest) -> HttpResponse:
    return render(request, "games/base.html")
