from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import linebreaksbr
from django.urls import reverse
from django.utils.html import format_html

from games.actions import blocking, comments, moderation, reports
from games.models import Post, Report
from zombiecinema.accounts.models import Player
from zombiecinema.moderation.films import story_link, take_off
from zombiecinema.moderation.listing import Listing
from zombiecinema.moderation.posts import EXCERPT, excerpt, read_in_full
from zombiecinema.moderation.tables import take_down


class OpenOrClosed(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("closed", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() != "closed")

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, closed = super().choices(changelist)
        yield {**unfiltered, "display": "Open"}
        yield closed


class Reports(Listing):
    heading = "Reports"
    about = "What people say about stories, posts and listings. Close each once it is dealt with."
    list_display = ("report", "film", "about_post", "author", "created_at")
    list_filter = (OpenOrClosed,)
    list_select_related = ("game", "post__game", "post__seat", "comment", "listing__host")
    lookups = ("state",)
    search_fields = ("game__title", "game__slug")
    actions = ("close", "read", "hide", "bar", "take_down", "block", "reopen")

    def label(self, row: Report) -> str:
        where = f"post {row.post.number} of " if row.post else ""
        where = f"comment {row.comment.number} on " if row.comment else where
        where = "the listing of " if row.listing_id else where
        return f"report {row.pk} on {where}{row.game.slug}"

    def report(self, report: Report) -> str:
        return linebreaksbr(report.text)

    def film(self, report: Report) -> str:
        return story_link(report.game)

    @admin.display(description="Post, comment or listing")
    def about_post(self, report: Report) -> str | None:
        if report.listing_id:
            url, listed = reverse("admin:games_listing_changelist"), linebreaksbr(report.listed)
            return format_html('<a href="{}?id={}">Listing</a> {}', url, report.listing_id, listed)
        if comment := report.comment:
            url, words = reverse("admin:games_comment_changelist"), comment.text[:EXCERPT]
            link = '<a href="{}?id={}">Comment {}</a> {}'
            return format_html(link, url, comment.pk, comment.number, words)
        if (post := report.post) is None:
            return None
        url = reverse("admin:games_post_changelist")
        return format_html(
            '<a href="{}?id={}">#{}</a> {}', url, post.pk, post.number, excerpt(post)
        )

    @admin.display(description="By whom, and how it stands")
    def author(self, report: Report) -> str | None:
        about = report.listing or report.comment or report.post
        if not (about and (player := _author(report))):
            return None
        url = reverse("admin:accounts_player_changelist")
        state = about.get_status_display().lower() + ", author blocked" * (not player.is_active)
        return format_html(
            '<a href="{0}?id={1}">Player {1}</a> {2}: {3}', url, player.pk, player.name, state
        )

    @admin.action(description="Block its author from the site")
    def block(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        why_not = "The report names no author, or they are blocked already, or a moderator."
        self.carry_out(request, rows, _block, "Author blocked", why_not)

    @admin.action(description="Close")
    def close(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        self.carry_out(request, rows, reports.close, "Closed", "It was closed already.")

    @admin.action(description="Hide the reported post or comment")
    def hide(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        why_not = "The report names no post or comment, or it is hidden already."
        self.carry_out(request, rows, _hide, "Hidden", why_not)

    @admin.action(description="Take the film off the public shelf")
    def bar(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        self.carry_out(
            request,
            rows,
            lambda report: take_off(report.game),
            "Taken off the shelf",
            "It was off already.",
        )

    @admin.action(description="Take the listing down")
    def take_down(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        why_not = "The film was never listed, or its listing is down already."
        self.carry_out(
            request, rows, lambda report: take_down(report.game_id), "Taken down", why_not
        )

    @admin.action(description="Read the reported post, and its earlier wordings (this is logged)")
    def read(self, request: HttpRequest, rows: QuerySet[Report]) -> HttpResponse | None:
        posts = Post.objects.filter(reports__in=rows).distinct()
        return read_in_full(self.admin_site, request, posts, with_history=True)

    @admin.action(description="Open again")
    def reopen(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        self.carry_out(request, rows, reports.reopen, "Opened again", "It was open.")


def _author(report: Report) -> Player | None:
    if report.listing:
        return report.listing.host.player
    if report.comment:
        return report.comment.player
    return report.post.seat.player if report.post else None


def _block(report: Report) -> bool:
    return (player := _author(report)) is not None and blocking.block(player)


def _hide(report: Report) -> bool:
    if report.comment:
        return comments.hide(report.comment)
    return report.post is not None and moderation.hide_post(report.post)
