"""The routes for playing with strangers."""

from django.urls import path

from games.views import listing, people, report, tables

urlpatterns = [
    path("tables/", tables.tables, name="tables"),
    path("tables/alert/", tables.alert, name="table_alert"),
    path("tables/<slug:code>/", tables.open_table, name="open_table"),
    path("tables/<slug:code>/report/", report.report_listing, name="report_listing"),
    path("unsubscribe/<str:token>/tables/", tables.stop_alerts, name="stop_table_alerts"),
    path("films/blocks/", people.blocks, name="blocks"),
    path("films/<slug:slug>/listing/", listing.listing, name="listing"),
    path("films/<slug:slug>/people/", people.people, name="people"),
    path("films/<slug:slug>/posts/<int:number>/report/", report.report_post, name="report_post"),
]
