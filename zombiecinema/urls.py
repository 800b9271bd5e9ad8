from django.urls import include, path

from zombiecinema.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("", include("zombiecinema.accounts.urls")),
    path("", include("games.views.urls")),
]
