"""What the site's processes know of each other. They may share nothing but the database."""

import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

LEASE = timedelta(seconds=5)


class Lease(models.Model):
    """Keeps two workers from the same chore. It only saves work, so losing one harms nothing."""

    name = models.CharField(max_length=64, primary_key=True)
    holder = models.CharField(max_length=16, blank=True)
    until = models.DateTimeField(default=timezone.now)

    @classmethod
    def take(cls, name: str, time: timedelta = LEASE) -> "Lease | None":
        if cls.objects.get_or_create(name=name)[0].until > (now := timezone.now()):
            return None
        lease = cls(name, secrets.token_hex(8), now + time)
        free = cls.objects.filter(name=name, until__lte=now)
        return lease if free.update(holder=lease.holder, until=lease.until) else None

    @classmethod
    def all_held(cls, names: list[str]) -> bool:
        return cls.objects.filter(name__in=names, until__gt=timezone.now()).count() == len(names)

    def renew(self, time: timedelta = LEASE) -> bool:
        """Extends the lease. False if it ran out and someone else has taken it."""
        own = Lease.objects.filter(name=self.name, holder=self.holder)
        return bool(own.update(until=timezone.now() + time))

    def release(self) -> None:
        self.renew(timedelta(0))


class Pulse(models.Model):
    """When a way in for players was last known to be open, if it is a process of its own."""

    class Part(models.TextChoices):
        WEB = "web"
        LISTEN = "listen"

    part = models.CharField(max_length=8, choices=Part, primary_key=True)
    at = models.DateTimeField()
