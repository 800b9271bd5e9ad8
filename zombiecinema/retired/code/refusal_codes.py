"""How release 0.1.0 told refusals apart. `mailroom.refusals` does that now."""

import re

LONGEST_RETRY_SECONDS = 300
OUR_FAULT = (530, 535)
ABOUT_THE_ADDRESS = re.compile(r"\b4\.[12]\.[0-6]\b")
BAD_ADDRESS = re.compile(r"\b5\.1\.[0-6]\b")
