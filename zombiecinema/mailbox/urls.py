from django.urls import path

from zombiecinema.mailbox import views

urlpatterns = [
    path("", views.page, name="mailbox"),
    path("<int:pk>/", views.html_view, name="mailbox_html"),
    path("trial/", views.start_trial, name="mailbox_trial"),
    path("sample/", views.show_sample, name="mailbox_sample"),
]
