from django.urls import path

from zombiecinema.accounts.unsubscribe import unsubscribe

urlpatterns = [path("unsubscribe/<token>/", unsubscribe)]
