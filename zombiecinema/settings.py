"""Django's settings, from the environment. docs/settings.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from zombiecinema import environment
from zombiecinema.environment import variable

PACKAGE_DIR = Path(__file__).resolve().parent
IN_CHECKOUT = (PACKAGE_DIR.parent / "manage.py").exists()

environment.load_dotenv(Path(".env"))

_default_data = "data" if IN_CHECKOUT else platformdirs.user_data_dir("zombiecinema")
DATA_DIR = Path(variable("DATA_DIR", _default_data)).expanduser().resolve()
DATABASES = {"default": environment.database(variable("DATABASE_URL"), DATA_DIR)}
SITE_URL = environment.site_url(variable("SITE_URL", "http://127.0.0.1:8000"))
MAIL_ADDRESS = environment.mail_address(variable("MAIL_ADDRESS", "play@localhost"))
MAIL_PLUS_ADDRESSING = environment.switch("MAIL_PLUS_ADDRESSING", default=True)
MAIL_RELAY = environment.relay(variable("EMAIL_URL"))
CELERY_BROKER_URL = environment.broker_url(variable("REDIS_URL"))
SECRET_KEY = variable("SECRET_KEY") or environment.secret_key(DATA_DIR)

# Where the SMTP listener is, while the local mailbox page may exist. Only `serve` sets it.
LOCAL_MAILBOX: tuple[str, int] | None = None

_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = [_site.hostname or "", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
# A film lasts weeks, and nobody should be signed out in the middle of one.
SESSION_COOKIE_AGE = 180 * 24 * 3600

INSTALLED_APPS = [
    "zombiecinema",
    "zombiecinema.accounts",
    "zombiecinema.mailroom",
    "games",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "zombiecinema.urls"
WSGI_APPLICATION = "zombiecinema.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PACKAGE_DIR.parent if IN_CHECKOUT else PACKAGE_DIR) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Served from the apps' own folders, so that there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
TIME_ZONE = "UTC"

# In the database, because allauth answers 500 when its cache is down and Redis may be.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cache"}
}

AUTH_USER_MODEL = "accounts.Player"

DEFAULT_FROM_EMAIL = f"Zombie Cinema <{MAIL_ADDRESS}>"
EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
# The mailroom knows nothing of games; these three tell it what it needs.
MAILROOM_QUEUE_FOR_KEY = "games.letters.replies.queue_for_key"
MAILROOM_READER = "games.letters.replies.take_reply"
MAILROOM_ON_SETTLED = "games.letters.delivery.settled"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "scrubbed": {
            "()": "zombiecinema.mailroom.keys.ScrubbingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "scrubbed"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "mail.log": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
