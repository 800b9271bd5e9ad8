from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.actions import blocking
from zombiecinema.accounts.models import Player
from zombiecinema.moderation.listing import Listing


class Standing(admin.SimpleListFilter):
    title = parameter_name = "standing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("blocked", "Blocked"), ("moderator", "Moderators")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        if self.value() == "blocked":
            return queryset.filter(is_active=False)
        return queryset.filter(is_moderator=True) if self.value() == "moderator" else queryset


class Players(Listing):
    heading = "Players"
    about = (
        "Search by address or name. A blocked player can't sign in or reply, gets no game mail, "
        "and leaves every running film."
    )
    list_display = ("email", "name", "standing", "posts", "joined_at")
    list_filter = (Standing,)
    lookups = ("id", "seats__game", "standing")
    search_fields = ("email", "name")
    actions = ("block", "unblock")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return Player.objects.filter(deleted=False).exclude(seats__game__practice=True)

    def standing(self, player: Player) -> str:
        return "moderator" if player.is_moderator else "player" if player.is_active else "blocked"

    def posts(self, player: Player) -> str:
        url = reverse("admin:games_post_changelist")
        links = '<a href="{0}?seat__player={2}">By player {2}</a>, '
        links += '<a href="{1}?player={2}">comments</a>'
        return format_html(links, url, reverse("admin:games_comment_changelist"), player.pk)

    @admin.action(description="Block")
    def block(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        why_not = "They are blocked already, or a moderator."
        self.carry_out(request, players, blocking.block, "Blocked", why_not)

    @admin.action(description="Unblock")
    def unblock(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self.carry_out(request, players, blocking.unblock, "Unblocked", "They were not blocked.")
