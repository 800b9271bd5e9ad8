"""The routes for playing with strangers."""

from django.urls import path

from games.views import tables

urlpatterns = [
    path("tables/", tables.tables, name="tables"),
]
