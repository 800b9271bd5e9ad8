"""The real settings, cut off from whatever the developer's own site is configured to use."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="zombiecinema-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ.update(
    dict.fromkeys(["EMAIL_URL", "IMAP_URL", "MAIL_ADDRESS", "REDIS_URL", "SITE_URL"], ""),
    **dict.fromkeys(["MAIL_DAILY_BUDGET", "RATE_LIMITS", "SIGN_UP", "TRUSTED_PROXIES"], ""),
    **dict.fromkeys(["CHAT_HOSTS", "MAIL_WEBHOOK_SECRET", "PUSH_HOSTS"], ""),
    DATA_DIR=_data,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
)

from zombiecinema.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would begin by listing all static files.
WHITENOISE_AUTOREFRESH = True
