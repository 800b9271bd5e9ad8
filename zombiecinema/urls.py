from django.urls import include, path

from zombiecinema.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("", include("games.views.urls")),
]
