"""A film whose players and their mail servers behave as real ones do when a site fails."""

import secrets
import smtplib
import time
from contextlib import suppress
from datetime import datetime
from http.client import HTTPException

from tests.e2e.players import Player, Silent
from tests.e2e.site import until
from tests.e2e.web import Surfer


class Film:
    def __init__(self, site, relay, pace, kind=Player, seats=3):
        self.site, self.relay, self.pace = site, relay, pace
        name = secrets.token_hex(4)
        self.players = [kind(seat, f"{name}-{seat}@example.com") for seat in range(1, seats + 1)]
        addresses = [player.address for player in self.players]
        self.slug = site.newgame(*addresses, pace=f"{pace}s", flags=["--board", "short"])
        ((self.pk,),) = site.sql("SELECT id FROM games_game WHERE slug = %s", self.slug)
        self.spool, self.acknowledged = [], []
        self.surfer = self.unsent_form = None
        self.web_posts, self.next_web_post = [], 0

    @classmethod
    def begun(cls, site, relay, pace, seats=3):
        """Everyone has cast and falls silent, and the first framing's clock runs."""
        film = cls(site, relay, pace, Silent, seats)
        film.play_until(lambda: film.question(1, "frame") and film.deadline("frame"), "its clock")
        return film

    def to(self, address):
        """As a mail client shows them: each once, and in the order that they were written."""
        mails = {
            dict(mail.raw_items())["Message-ID"].strip(): mail
            for mail in self.relay.to(address)
            if "X-Zombie-Cinema-Game" in mail
        }
        return [mails[key] for key in sorted(mails, key=lambda key: key.partition(".")[0])]

    def question(self, seat, kind):
        """The first mail that asked it."""
        mails = self.relay.to(self.players[seat - 1].address)
        return next((mail for mail in mails if mail["X-Zombie-Cinema-Owes"] == kind), None)

    def deadline(self, kind):
        query = "SELECT deadline FROM games_wait WHERE game_id = %s AND kind = %s"
        for (at,) in self.site.sql(query, self.pk, kind):
            return datetime.fromisoformat(f"{at}Z") if isinstance(at, str) else at
        return None

    def send(self, message):
        self.spool.append(message)

    def step(self):
        for player in self.players:
            player.check_mail(self, self)
        self.deliver()
        if self.surfer and time.monotonic() > self.next_web_post:
            self.next_web_post = time.monotonic() + 0.7
            with suppress(OSError, HTTPException):
                self.post_on_the_web()

    def deliver(self):
        """A mail server keeps a message until it hears 250, even if that means sending it twice."""
        while self.spool:
            try:
                self.site.send(self.spool[0])
            except smtplib.SMTPRecipientsRefused as refusal:
                if any(code >= 500 for code, _ in refusal.recipients.values()):
                    raise
                return
            except OSError as failure:
                if getattr(failure, "smtp_code", 0) >= 500:
                    raise
                return
            self.acknowledged.append(self.spool.pop(0))

    def sign_in(self):
        self.surfer = Surfer(self.site).sign_in(self.relay, self.players[2].address)
        return self

    def post_on_the_web(self):
        """After an error page they press reload, which sends the same form again."""
        self.unsent_form = self.unsent_form or self.surfer.form(f"/films/{self.slug}/")
        text = f"Table talk number {len(self.web_posts) + 1}."
        if self.unsent_form and self.surfer.move(self.slug, self.unsent_form, f"/ooc\n{text}"):
            self.web_posts.append(text)
            self.unsent_form = None
            return True
        return False

    def play_until(self, condition, what, patience=120):
        return until(lambda: self.step() or condition(), what, patience)

    @property
    def finished(self):
        return all(player.finished for player in self.players)
