from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache

from zombiecinema.monitoring import vitals


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return HttpResponse("The database is down.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@never_cache
def monitor(request: HttpRequest) -> HttpResponse:
    found = vitals.take()
    ok = all(vital.ok for vital in found)
    checks = {v.name: {"ok": v.ok, "seconds": v.seconds, "count": v.count} for v in found}
    return JsonResponse({"ok": ok, **checks}, status=200 if ok else 503)
