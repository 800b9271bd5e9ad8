from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from games.actions import moderation
from games.models import Game
from zombiecinema.moderation.listing import Listing


class Shelf(admin.SimpleListFilter):
    title = parameter_name = "shelf"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("public", "Public"), ("barred", "Taken off")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        if self.value() == "public":
            return queryset & Game.objects.public()
        return queryset.filter(barred=True) if self.value() == "barred" else queryset


class Films(Listing):
    heading = "Films"
    about = "Search by title or slug. A film that is taken off the shelf stays with its players."
    list_display = ("film", "shelf", "inside", "status", "slug", "last_move_at")
    list_filter = (Shelf,)
    lookups = ("shelf",)
    search_fields = ("title", "slug")
    actions = ("bar", "unbar")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).filter(practice=False)

    def label(self, row: Game) -> str:
        return f"film {row.slug}"

    @admin.display(ordering="title")
    def film(self, game: Game) -> str:
        return story_link(game)

    def shelf(self, game: Game) -> str:
        return "taken off" if game.barred else "public" if game.public else "private"

    def inside(self, game: Game) -> str:
        return format_html(
            '<a href="{0}?game={2}">Posts</a>, <a href="{1}?seats__game={2}">players</a>',
            reverse("admin:games_post_changelist"),
            reverse("admin:accounts_player_changelist"),
            game.pk,
        )

    @admin.action(description="Take off the public shelf")
    def bar(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.carry_out(request, games, take_off, "Taken off the shelf", "It was off already.")

    @admin.action(description="Allow on the public shelf again")
    def unbar(self, request: HttpRequest, games: QuerySet[Game]) -> None:
        self.carry_out(request, games, _allow, "Allowed on the shelf", "It was not taken off.")


def story_link(game: Game) -> str:
    if game.public:
        return format_html('<a href="{}">{}</a>', game.public_path, game.title)
    return game.title


def take_off(game: Game) -> bool:
    return moderation.set_barred(game.pk, True)


def _allow(game: Game) -> bool:
    return moderation.set_barred(game.pk, False)
