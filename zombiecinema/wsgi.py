import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zombiecinema.settings")
application = get_wsgi_application()
# A page makes thousands of short-lived objects. By default every 700 would start the collector.
gc.set_threshold(20_000)
