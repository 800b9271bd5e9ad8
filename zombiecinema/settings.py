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
MAIL_DAILY_BUDGET = environment.daily_budget(variable("MAIL_DAILY_BUDGET"))
MAIL_MAILBOX = environment.mailbox(variable("IMAP_URL"))
MAIL_WEBHOOK_SECRET = environment.webhook_secret(variable("MAIL_WEBHOOK_SECRET"))
ANYMAIL = {"WEBHOOK_SECRET": MAIL_WEBHOOK_SECRET}
if _signing_key := variable("MAILGUN_WEBHOOK_SIGNING_KEY"):
    ANYMAIL["MAILGUN_WEBHOOK_SIGNING_KEY"] = _signing_key
CELERY_BROKER_URL = environment.broker_url(variable("REDIS_URL"))
TRUSTED_PROXIES = environment.networks(variable("TRUSTED_PROXIES", "127.0.0.0/8, ::1"))
SIGN_UP = environment.choice("SIGN_UP", "open", "invitation")
RATE_LIMITS = environment.switch("RATE_LIMITS", default=True)
OWN_CHAT_HOSTS = environment.hosts("CHAT_HOSTS")
CHAT_HOSTS = [
    *("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com"),
    *("hooks.slack.com", "hooks.slack-gov.com", *OWN_CHAT_HOSTS),
]
PUSH_HOSTS = [
    *("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com"),
    *("*.push.apple.com", "*.notify.windows.com", *environment.hosts("PUSH_HOSTS")),
]
SECRET_KEY = variable("SECRET_KEY") or environment.secret_key(DATA_DIR)

# Where the SMTP listener is, while the local mailbox page may exist. Only `serve` sets it.
LOCAL_MAILBOX: tuple[str, int] | None = None
# How many requests this process serves at once. `serve` and `web` set it.
WEB_THREADS = 4

_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = [_site.hostname or "", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.scheme == "https"
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^monitor$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# includeSubDomains and preload would bind hosts that are not ours, and can hardly be undone.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# A film lasts weeks, and nobody should be signed out in the middle of one.
SESSION_COOKIE_AGE = 180 * 24 * 3600
# Some addresses hold a secret: invitation links, the mailbox page.
SECURE_REFERRER_POLICY = "same-origin"
CSRF_FAILURE_VIEW = "zombiecinema.http.errors.csrf_failure"
# Far above any post, so that one which is too long still comes back to its author.
LARGEST_FORM = 12 * 2**20
# `serve` takes as much. A webhook may hold a mail twice, raw and parsed; other pages get no more.
DATA_UPLOAD_MAX_MEMORY_SIZE = 100 * 2**20 if MAIL_WEBHOOK_SECRET else LARGEST_FORM

INSTALLED_APPS = [
    "zombiecinema",
    "zombiecinema.accounts",
    "zombiecinema.mailroom",
    "games",
    "allauth",
    "allauth.account",
    "django_htmx",
    # Without autodiscovery, which would bring in other apps' free editing.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "zombiecinema.http.proxies.real_client",
    "django.middleware.security.SecurityMiddleware",
    "zombiecinema.mailroom.webhooks.gate.guard_webhooks",
    "zombiecinema.http.security.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "zombiecinema.accounts.middleware.language_and_zone",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "zombiecinema.http.busy.BusyMiddleware",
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
                "zombiecinema.mailroom.stoppage.for_templates",
            ]
        },
    }
]

# Served from the apps' own folders, so that there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [PACKAGE_DIR.parent / "games" / "locale"]
TIME_ZONE = "UTC"

# In the database, because allauth answers 500 when its cache is down and Redis may be.
CACHES: dict[str, dict[str, object]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # A full cache forgets live counts, which would lift the limits on signing in.
        "OPTIONS": {"MAX_ENTRIES": 1_000_000},
    },
    # For `{% cache %}`, around what is the same on many pages.
    "template_fragments": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
}

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/films/"

ACCOUNT_ADAPTER = "zombiecinema.accounts.adapter.Adapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
# There is no sign-up form, but allauth takes passwords at sign-in only if it would have one.
ACCOUNT_SIGNUP_ENABLED = False
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
# The first way in is always a mailed code, which has proved the address already.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5
ACCOUNT_RATE_LIMITS = {"request_login_code": "20/m/ip,100/h/ip,5/5m/key,15/h/key"}
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# Accounts know nothing of games; these do for them what has to do with seats.
ACCOUNTS_MOVE_SEATS = "games.actions.seats.move_seats"
ACCOUNTS_SETTINGS_CHANGED = "games.actions.preferences.follow"
ACCOUNTS_SIGNED_IN = "games.views.join.finish_joining"
ACCOUNTS_IS_INVITED = "games.actions.seats.is_invited"

DEFAULT_FROM_EMAIL = f"Zombie Cinema <{MAIL_ADDRESS}>"
EMAIL_BACKEND = "zombiecinema.mailroom.backend.OutboxBackend"
# The mailroom knows nothing of games; these tell it what it needs.
MAILROOM_QUEUE_FOR_KEY = "games.letters.replies.queue_for_key"
MAILROOM_KEY_FOR_MAIL = "games.letters.replies.key_for_mail"
MAILROOM_IS_PLAYER = "games.letters.lost_keys.is_player"
MAILROOM_READER = "games.letters.replies.take_reply"
MAILROOM_ON_SETTLED = "games.letters.delivery.settled"
MAILROOM_ON_RETURNED = "games.letters.delivery.returned"
MAILROOM_REWRITER = "games.letters.compose.rewrite"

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
