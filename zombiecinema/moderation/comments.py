from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html

from games.actions import comments
from games.models import Comment
from zombiecinema.moderation.listing import Listing


class Comments(Listing):
    heading = "Comments"
    about = "What readers wrote below public stories. Search by a film's title, a name or words."
    list_display = ("comment", "status", "words", "author", "created_at")
    list_filter = ("status",)
    list_select_related = ("game",)
    lookups = ("id", "game", "player", "status__exact")
    search_fields = ("game__title", "game__slug", "name", "text")
    actions = ("hide", "restore")

    def label(self, row: Comment) -> str:
        return f"comment {row.number} on {row.game.slug}"

    def comment(self, comment: Comment) -> str:
        return f"{comment.game.title}, comment {comment.number}"

    def words(self, comment: Comment) -> str:
        return linebreaksbr(comment.text)

    def author(self, comment: Comment) -> str | None:
        if comment.player_id is None:
            return None
        url = reverse("admin:accounts_player_changelist")
        link = '{2} <a href="{0}?id={1}">Player {1}</a>'
        return format_html(link, url, comment.player_id, comment.name)

    @admin.action(description="Hide")
    def hide(self, request: HttpRequest, rows: QuerySet[Comment]) -> None:
        self.carry_out(request, rows, comments.hide, "Hidden", "It is hidden or deleted already.")

    @admin.action(description="Bring back")
    def restore(self, request: HttpRequest, rows: QuerySet[Comment]) -> None:
        why_not = "Only what a moderator hid comes back."
        self.carry_out(request, rows, comments.restore, "Brought back", why_not)
