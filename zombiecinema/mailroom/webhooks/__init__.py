"""The webhook door. Only `events` and `urls` import django-anymail, which is an optional extra."""
