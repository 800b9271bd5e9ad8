from django.contrib.admin.models import LogEntry

from zombiecinema.accounts.models import Player
from zombiecinema.moderation.listing import Listing


class Log(Listing):
    heading = "Log"
    about = "What each moderator did, and which posts they read."
    list_display = ("what", "moderator", "action_time")
    list_select_related = ("user",)
    actions = None

    def what(self, entry: LogEntry) -> str:
        return f"{entry.change_message}: {entry.object_repr}"

    def moderator(self, entry: LogEntry) -> str:
        player: Player = entry.user
        return "(deleted)" if player.deleted else player.email
