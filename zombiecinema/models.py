"""What the site's processes know of each other. They may share nothing but the database."""

import secrets
from datetime import timedelta

from django.db import models
from django.utils import timezone

LEASE = timedelta(seconds=5)
# By how much the clocks of two hosts may differ.
CLOCKS_DIFFER = timedelta(seconds=5)


class Lease(models.Model):
    """Keeps two workers from the same chore. It only saves work, so losing one harms nothing."""

    name = models.CharField(max_length=64, primary_key=True)
    holder = models.CharField(max_length=16, blank=True)
    until = models.DateTimeField(default=timezone.now)

    @classmethod
    def take(cls, name: str, time: timedelta = LEASE) -> "Lease | None":
        until = cls.objects.get_or_create(name=name)[0].until
        now = timezone.now()
        # One that ends later than it could was taken before the clock was set back.
        if now < until <= now + time + CLOCKS_DIFFER:
            return None
        lease = cls(name, secrets.token_hex(8), now + time)
        free = cls.objects.filter(name=name, until=until)
        return lease if free.update(holder=lease.holder, until=lease.until) else None

    @classmethod
    def all_held(cls, names: list[str]) -> bool:
        now = timezone.now()
        held = cls.objects.filter(until__gt=now, until__lte=now + LEASE + CLOCKS_DIFFER)
        return held.filter(name__in=names).count() == len(names)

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
