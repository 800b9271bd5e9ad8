"""The admin site. It has no door of its own: moderators sign in like everyone else."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, URLResolver, include, path, reverse
from django.utils import translation

from games import models
from games.models import Comment, Game, Post, Report
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import IncomingMail, OutgoingMail
from zombiecinema.moderation.comments import Comments
from zombiecinema.moderation.films import Films
from zombiecinema.moderation.listing import Listing
from zombiecinema.moderation.log import Log
from zombiecinema.moderation.mail import MailIn, MailOut
from zombiecinema.moderation.players import Players
from zombiecinema.moderation.posts import Posts
from zombiecinema.moderation.reports import Reports
from zombiecinema.moderation.tables import Tables

LISTINGS: dict[str, tuple[Any, type[Listing]]] = {
    "reports": (Report, Reports),
    "films": (Game, Films),
    "tables": (models.Listing, Tables),
    "posts": (Post, Posts),
    "comments": (Comment, Comments),
    "players": (Player, Players),
    "mail-out": (OutgoingMail, MailOut),
    "mail-in": (IncomingMail, MailIn),
    "log": (LogEntry, Log),
}


class Moderation(admin.AdminSite):
    site_header = site_title = "Zombie Cinema moderation"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        player = request.user
        return isinstance(player, Player) and player.is_active and player.is_moderator

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        guarded = super().admin_view(view, cacheable)

        def entered(request: HttpRequest) -> Any:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not self.has_permission(request):
                raise PermissionDenied
            # Our words here are English, and Django's around them should be too.
            translation.activate("en")
            return guarded(request)

        return entered

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Routes the overview and the lists, but not Django's sign-in, search and detail pages."""
        lists = [
            path(f"{name}/", include(self.get_model_admin(model).urls))
            for name, (model, _) in LISTINGS.items()
        ]
        return [
            path("", self.admin_view(self.overview), name="index"),
            path("jsi18n/", self.admin_view(self.i18n_javascript), name="jsi18n"),
            *lists,
        ]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        home = reverse("admin:index")
        sections = [(f"{home}{name}/", listing) for name, (_, listing) in LISTINGS.items()]
        return super().each_context(request) | {
            "sections": [(url, listing.heading, listing.about) for url, listing in sections]
        }

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        return []

    def overview(self, request: HttpRequest) -> HttpResponse:
        waiting = Report.objects.filter(closed_at=None).count()
        context = self.each_context(request) | {"title": "Overview", "open_reports": waiting}
        return render(request, "admin/overview.html", context)


site = Moderation()
site.disable_action("delete_selected")
for model, listing in LISTINGS.values():
    site.register(model, listing)
