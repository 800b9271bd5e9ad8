"""What all of the admin's lists share."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path


class Listing(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows its columns and no other field, and changes rows through its actions alone."""

    heading: str
    about: str
    # Django would filter by any field that the address names, and so spell out a secret.
    lookups: tuple[str, ...] = ()

    change_list_template = "admin/listing.html"
    list_display_links = None
    list_per_page = 50
    ordering = ("-pk",)
    show_facets = admin.ShowFacets.NEVER

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": self.heading, "about": self.about})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def label(self, row: Any) -> str:
        """Names a row for the log, which outlives accounts and so holds no name or address."""
        return f"{self.opts.verbose_name} {row.pk}"

    def carry_out(
        self,
        request: HttpRequest,
        rows: Iterable[Model],
        action: Callable[[Any], bool],
        done: str,
        why_not: str,
    ) -> None:
        changed = spared = 0
        for row in rows:
            with transaction.atomic():
                if action(row):
                    self.log(request, row, done)
                    changed += 1
                else:
                    spared += 1
        if changed:
            self.message_user(request, f"{done}: {changed}.", messages.SUCCESS)
        if spared:
            self.message_user(request, f"Unchanged: {spared}. {why_not}", messages.WARNING)

    def log(self, request: HttpRequest, row: Model, done: str) -> None:
        assert request.user.pk
        LogEntry.objects.create(
            user_id=request.user.pk,
            object_repr=self.label(row),
            action_flag=CHANGE,
            change_message=done,
        )
