from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html

from games import models
from games.actions import moderation
from games.audience.tables import for_strangers
from games.lexicon.text import join
from zombiecinema.moderation.listing import Listing


class Tables(Listing):
    heading = "Open tables"
    about = "Films that look for players, or did. While one is down, its host can list none."
    list_display = ("game__title", "status", "words", "listed_by", "listed_at")
    list_filter = ("status",)
    list_select_related = ("game", "host")
    lookups = ("id", "status__exact")
    search_fields = ("game__title", "game__slug", "code")
    actions = ("take_down", "allow")

    def label(self, row: models.Listing) -> str:
        return f"the listing of {row.game.slug}"

    def words(self, listing: models.Listing) -> str:
        if listing.status != models.Listing.Status.OPEN:
            return "(not public)"
        return linebreaksbr(for_strangers(join(listing.game.setting, listing.note)))

    def listed_by(self, listing: models.Listing) -> str:
        url = reverse("admin:accounts_player_changelist")
        return format_html('<a href="{0}?id={1}">Player {1}</a>', url, listing.host.player_id)

    @admin.action(description="Take down")
    def take_down(self, request: HttpRequest, rows: QuerySet[models.Listing]) -> None:
        self.carry_out(
            request, rows, lambda row: take_down(row.game_id), "Taken down", "It was down already."
        )

    @admin.action(description="Allow again")
    def allow(self, request: HttpRequest, rows: QuerySet[models.Listing]) -> None:
        self.carry_out(request, rows, _allow, "Allowed again", "It was not taken down.")


def take_down(game_id: int) -> bool:
    return moderation.set_taken_down(game_id, True)


def _allow(listing: models.Listing) -> bool:
    return moderation.set_taken_down(listing.game_id, False)
