from django.conf import settings
from django.urls import include, path

from games.api import entry as api
from games.views import account, report
from zombiecinema.http.errors import too_many_requests
from zombiecinema.moderation.site import site
from zombiecinema.monitoring.health import healthz, monitor

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("monitor", monitor, name="monitor"),
    path("mailbox/<secret>/", include("zombiecinema.mailbox.urls")),
    path("", include("zombiecinema.accounts.urls")),
    path("accounts/data/", account.download, name="account_data"),
    path("accounts/delete/", account.delete, name="account_delete"),
    path("stories/<slug:slug>/report/", report.report, name="report"),
    path("api/", api.guide, name="api_guide"),
    path("api/v1/", api.call, name="api_root"),
    path("api/v1/<path:route>", api.call, name="api"),
    path("admin/", site.urls),
    path("", include("games.views.urls")),
]
if settings.MAIL_WEBHOOK_SECRET:
    urlpatterns.insert(0, path("", include("zombiecinema.mailroom.webhooks.urls")))

# allauth looks for this one.
handler429 = too_many_requests
