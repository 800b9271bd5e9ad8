from django.urls import include, path

from zombiecinema.errors import too_many_requests
from zombiecinema.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("mailbox/<secret>/", include("zombiecinema.mailbox.urls")),
    path("", include("zombiecinema.accounts.urls")),
    path("", include("games.views.urls")),
]

# allauth looks for this one.
handler429 = too_many_requests
