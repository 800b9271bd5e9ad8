from anymail import signals
from django.urls import include, path

from zombiecinema.mailroom.webhooks import events
from zombiecinema.mailroom.webhooks.gate import PATH

# These signals are django-anymail's only public way in. Its views answer after they return.
signals.inbound.connect(events.take_message)
signals.tracking.connect(events.take_bounce)

urlpatterns = [path(PATH, include("anymail.urls"))]
