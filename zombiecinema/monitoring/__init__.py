"""Whether the site is well, for `doctor`, /healthz and /monitor."""
