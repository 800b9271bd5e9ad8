"""Released names of the outbox, delivery and the clock."""

MOVED: dict[str, str] = {
    "zombiecinema.mailroom.outbox:SOCKET_SECONDS": "zombiecinema.mailroom.relay:SOCKET_SECONDS",
    "zombiecinema.mailroom.outbox:HAND_OVER_SECONDS": "zombiecinema.mailroom.relay:HAND_OVER_SECONDS",
    "zombiecinema.mailroom.outbox:PATIENCE": "zombiecinema.mailroom.retries:PATIENCE",
    "zombiecinema.mailroom.outbox:LONGEST_RETRY_SECONDS": "zombiecinema.retired.code.refusal_codes:LONGEST_RETRY_SECONDS",
    "zombiecinema.mailroom.outbox:OUR_FAULT": "zombiecinema.retired.code.refusal_codes:OUR_FAULT",
    "zombiecinema.mailroom.outbox:ABOUT_THE_ADDRESS": "zombiecinema.retired.code.refusal_codes:ABOUT_THE_ADDRESS",
    "games.letters.delivery:BAD_ADDRESS": "zombiecinema.retired.code.refusal_codes:BAD_ADDRESS",
    "zombiecinema.mailroom.outbox:Headers": "zombiecinema.mailroom.policy:Headers",
    "zombiecinema.mailroom.outbox:LONGEST_LINE": "zombiecinema.mailroom.policy:LONGEST_LINE",
    "zombiecinema.mailroom.outbox:Policy": "zombiecinema.mailroom.policy:Policy",
    "zombiecinema.mailroom.outbox:UNFOLDED": "zombiecinema.mailroom.policy:UNFOLDED",
}
