from allauth.account import views as allauth
from django.urls import include, path
from django.views.generic import RedirectView

from zombiecinema.accounts import (
    address_pages,
    blocked,
    password,
    preferences,
    sign_in,
    token_pages,
)
from zombiecinema.accounts.unsubscribe import unsubscribe

# Of allauth's routes only these: its sign-up would take a password for an unproved address.
accounts = [
    path("", RedirectView.as_view(pattern_name="account_settings"), name="account"),
    path("login/", sign_in.AskForCode.as_view(), name="account_login"),
    path("login/", sign_in.AskForCode.as_view(), name="account_request_login_code"),
    path("login/code/", sign_in.EnterCode.as_view(), name="account_confirm_login_code"),
    path("login/password/", sign_in.EnterPassword.as_view(), name="account_password_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", blocked.page, name="account_inactive"),
    path("settings/", preferences.edit, name="account_settings"),
    path(
        "settings/reply-addresses/<int:pk>/remove/",
        preferences.remove_reply_address,
        name="account_remove_reply_address",
    ),
    path("time-zone/", preferences.learn_time_zone, name="account_time_zone"),
    path("resume-mail/", preferences.resume_mail, name="account_resume_mail"),
    path("password/", password.edit, name="account_password"),
    path("tokens/", token_pages.overview, name="account_tokens"),
    path("tokens/<int:pk>/revoke/", token_pages.revoke, name="account_revoke_token"),
    path("email/", address_pages.overview, name="account_email"),
    path("email/code/", address_pages.confirm, name="account_confirm_address"),
    path("email/<int:pk>/use/", address_pages.use, name="account_use_address"),
    path("email/<int:pk>/remove/", address_pages.remove, name="account_remove_address"),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    path("unsubscribe/<token>/", unsubscribe, name="unsubscribe"),
]
