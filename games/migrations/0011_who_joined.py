from typing import Any

from django.db import migrations, models


def note_who_joined(apps: Any, schema_editor: object) -> None:
    """Fills in what older seats show: who has joined, and which addresses their host typed."""
    seats = apps.get_model("games", "Seat").objects
    # Whoever is still seated when a film begins has cast, and so has a post.
    active = models.Q(by_link=True) | models.Q(posts__isnull=False)
    seats.filter(pk__in=seats.filter(active).values("pk")).update(joined=True)
    proven = apps.get_model("account", "EmailAddress").objects
    for game in apps.get_model("games", "Game").objects.filter(status="casting"):
        host, *guests = seats.filter(game=game).select_related("player").order_by("pk")
        seats.filter(pk=host.pk).update(joined=True)
        if host.left or game.stored_state["seats"][0]["quit"]:
            continue
        for seat in (seat for seat in guests if seat.player and not seat.by_link):
            # With a second address, nothing says which of them was typed.
            if not proven.filter(user=seat.player).exclude(email=seat.player.email).exists():
                seat.invited_as, seat.invited_by = seat.player.email, host.player
                seat.save(update_fields=["invited_as", "invited_by"])


class Migration(migrations.Migration):
    dependencies = [("account", "0001_initial"), ("games", "0010_hosting")]

    operations = [migrations.RunPython(note_who_joined, migrations.RunPython.noop)]
