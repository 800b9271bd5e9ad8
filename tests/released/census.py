"""Says what a database lacks, so that none is frozen without a sample of everything."""

from django.apps import apps

from games.models import Event
from games.rules import storage

# These hold only while their process runs, and a stale pulse would stop every clock.
NEVER_FROZEN = {"mailroom.Probe", "zombiecinema.Pulse"}


def our_models():
    ours = ("games.", "zombiecinema.")
    return [model for model in apps.get_models() if model.__module__.startswith(ours)]


def missing():
    """Lists the models that have no row, and the kinds of event that no film has."""
    empty = {model._meta.label for model in our_models() if not model._base_manager.exists()}
    kinds = {name for name, kind in storage.EVENTS.items() if not kind.__subclasses__()}
    unused = kinds - set(Event.objects.values_list("kind", flat=True))
    return sorted(empty - NEVER_FROZEN) + sorted(unused)
