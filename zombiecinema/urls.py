from django.urls import include, path

from zombiecinema.errors import too_many_requests
from zombiecinema.health import healthz, monitor

urlpatterns = [
    path("healthz", healthz),
    path("monitor", monitor),
    path("mailbox/<secret>/", include("zombiecinema.mailbox.urls")),
    path("", include("zombiecinema.accounts.urls")),
    path("", include("games.views.urls")),
]

# allauth looks for this one.
handler429 = too_many_requests
