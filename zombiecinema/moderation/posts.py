import re

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from games.actions import moderation
from games.models import Post, Revision
from games.rules.state import Kind
from zombiecinema.moderation.listing import Listing

MOST_READ_AT_ONCE = 10
EXCERPT = 200
LAST_NUMBER = re.compile(r"(?:^|[\s#])#?(\d{1,7})\s*$")


class Posts(Listing):
    heading = "Posts"
    about = (
        "Search by a film's title or slug, then a post's number. Only words that are public are "
        "listed. Reading others is logged."
    )
    list_display = ("post", "state", "words", "author", "game__slug", "created_at")
    list_filter = ("status",)
    list_select_related = ("game", "seat", "removal")
    lookups = ("id", "game", "seat__player", "status__exact")
    search_fields = ("game__title", "game__slug")
    actions = ("hide", "restore", "read")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Post]:
        return super().get_queryset(request).filter(game__practice=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Post], search_term: str
    ) -> tuple[QuerySet[Post], bool]:
        """A number at the end is a post's, or the end of a title such as "Apartment 9"."""
        if not (number := LAST_NUMBER.search(search_term)):
            return super().get_search_results(request, queryset, search_term)
        film = search_term[: number.start()]
        found = super().get_search_results(request, queryset.filter(number=int(number[1])), film)[0]
        title = " ".join(search_term.split())
        titled = Q(game__title__icontains=title) if film else Q(game__title=title)
        return found | queryset.filter(titled), False

    def label(self, row: Post) -> str:
        return f"post {row.number} of {row.game.slug}"

    def post(self, post: Post) -> str:
        return f"{post.game.title} #{post.number}"

    def state(self, post: Post) -> str:
        by_us = hasattr(post, "removal")
        return f"{post.kind}, {'hidden by a moderator' if by_us else post.status}"

    def words(self, post: Post) -> str:
        return excerpt(post)

    def author(self, post: Post) -> str:
        url = reverse("admin:accounts_player_changelist")
        return format_html('<a href="{0}?id={1}">Player {1}</a>', url, post.seat.player_id)

    @admin.action(description="Hide")
    def hide(self, request: HttpRequest, posts: QuerySet[Post]) -> None:
        why_not = "A gap or a hidden post has no words to hide."
        self.carry_out(request, posts, moderation.hide_post, "Hidden", why_not)

    @admin.action(description="Bring back")
    def restore(self, request: HttpRequest, posts: QuerySet[Post]) -> None:
        why_not = "Only what a moderator hid comes back, and not after an X-card or a rewrite."
        self.carry_out(request, posts, moderation.restore_post, "Brought back", why_not)

    @admin.action(description="Read in full (this is logged)")
    def read(self, request: HttpRequest, posts: QuerySet[Post]) -> HttpResponse | None:
        return read_in_full(self.admin_site, request, posts)


def read_in_full(
    site: admin.AdminSite, request: HttpRequest, posts: QuerySet[Post], with_history: bool = False
) -> HttpResponse | None:
    """Shows the words of posts, and logs that. An author can edit a post that was reported."""
    listed = site.get_model_admin(Post)
    assert isinstance(listed, Posts)
    if not 0 < posts.count() <= MOST_READ_AT_ONCE:
        problem = f"Choose up to {MOST_READ_AT_ONCE} posts to read."
        listed.message_user(request, problem, messages.WARNING)
        return None
    wordings: list[tuple[str, Post | Revision]] = []
    for post in posts.order_by("pk"):
        listed.log(request, post, "Read")
        words = post.removal.words if hasattr(post, "removal") else post
        wordings.append((listed.post(post), words))
        earlier = post.revisions.filter(hidden=False).order_by("-pk") if with_history else ()
        wordings += [(f"{listed.post(post)}, as it was before", each) for each in earlier]
    context = site.each_context(request) | {"title": "Posts", "wordings": wordings}
    return render(request, "admin/read.html", context)


def excerpt(post: Post) -> str:
    """The start of a post, if any reader of the public story can see it."""
    if post.game.public and post.status == Post.Status.STANDING and post.kind != Kind.TALK:
        return Truncator(post.text).chars(EXCERPT)
    return "(not public)"
