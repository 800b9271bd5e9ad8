"""What users can download. A later version must give them no less."""

import json

from django.core.serializers.json import DjangoJSONEncoder

from games.archive.exports import export
from games.audience.own_data import own_data
from games.models import Game
from zombiecinema.accounts.models import Player


def films():
    return [json.loads(export(game.pk, "json")) for game in Game.objects.order_by("pk")]


def accounts():
    players = Player.objects.filter(deleted=False).exclude(seats__game__practice=True)
    found = {player.email: own_data(player) for player in players.order_by("pk")}
    return json.loads(json.dumps(found, cls=DjangoJSONEncoder), object_hook=without_our_words)


def without_our_words(fields):
    """The sentence that says why a message is held may be reworded."""
    return fields | {"why": ""} if "why" in fields else fields


def lacks(now, then, path):
    """Where a download has lost or changed something. It may have gained fields."""
    if isinstance(then, dict) and isinstance(now, dict):
        return [p for key in then for p in lacks(now.get(key, ...), then[key], f"{path}.{key}")]
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return [p for n, each in enumerate(then) for p in lacks(now[n], each, f"{path}[{n}]")]
    return [] if now == then else [path]
