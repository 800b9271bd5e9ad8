"""Players who know the film only from their mail. They wait for each receipt."""

import re
from itertools import count

from tests.cast import ADDRESSES, CAST, PROSE
from tests.e2e.site import until
from tests.mails import buttons, owes, reply_to, text_of

FINISHED = "The film is finished."


class Player:
    lines = count(1)

    def __init__(self, seat, address=None):
        self.seat = seat
        self.address = address or ADDRESSES[seat - 1]
        self.answered = None
        self.awaiting = None
        self.finished = False
        # Every text that must be in the film at the end, once; and those that were sent back.
        self.written = []
        self.held = []

    def write(self):
        self.written.append(f"{PROSE} Outside stand {next(self.lines)} of the dead.")
        return self.written[-1]

    def check_mail(self, site, relay):
        mails = relay.to(self.address)
        if not mails or not self.has_receipt(mails) or mails[-1] is self.answered:
            return
        self.answered = mail = mails[-1]
        self.finished = FINISHED in text_of(mail)
        shown = "\n".join([text_of(mail), *buttons(mail).values()])
        if text := self.answer(shown, min(owes(mail), default=None)):
            self.awaiting = reply_to(mail, text)
            site.send(self.awaiting)

    def has_receipt(self, mails):
        if self.awaiting is None:
            return True
        receipts = [m for m in mails if m["In-Reply-To"] == self.awaiting["Message-ID"]]
        if receipts:
            if (
                "Your words are held" in text_of(receipts[0])
                and self.written[-1] in text_of(self.awaiting).partition("wrote:")[0]
            ):
                self.held.append(self.written.pop())
            self.awaiting = None
        return bool(receipts)

    def answer(self, text, asked):
        if "Anyone can resume it" in text:
            return "/resume"
        match asked:
            case None:
                return None
            case "cast":
                return f"/receipts on\n/character {CAST[self.seat - 1]}\n{self.write()}"
            case "frame":
                return f"/frame The Diner\n{self.write()}\n/close"
            case "play":
                # Only one of them challenges, so that no two challenges cross.
                challenge = re.search(r"/challenge \w+", text)
                return (
                    f"{challenge[0]}\n{self.write()}"
                    if challenge and self.seat == 2
                    else self.write()
                )
            case "close":
                return "/close"
            case "answer":
                return "/accept"
            case "side":
                return re.search(r"/support \w+", text)[0]
            case "rescue":
                return "/pass"
        return self.write()


class Silent(Player):
    """Casts a character, and is never heard from again."""

    def answer(self, text, asked):
        return super().answer(text, asked) if asked == "cast" else None


class Awkward(Player):
    """Chatty and loose, and given to answering twice and to answering old mail."""

    def __init__(self, seat):
        super().__init__(seat)
        self.habit = self.excuse = None
        # Words that must never become story; each is table talk or held in the end.
        self.chatter = []

    def chat(self):
        self.chatter.append(f"sorry, on the train ({next(self.lines)})")
        return self.chatter[-1]

    def check_mail(self, site, relay):
        before = self.awaiting
        super().check_mail(site, relay)
        if self.awaiting and self.awaiting is not before:
            site.send(self.awaiting)
            invitation = relay.to(self.address)[0]
            if self.habit == "dig up the invitation":
                site.send(reply_to(invitation, self.chat()))

    def answer(self, text, asked):
        proper = super().answer(text, asked) if asked not in ("frame", "exit") else None
        self.habit = None
        # An excuse comes first, and the real answer next.
        excused, self.excuse = self.excuse, None
        match asked:
            case "frame" | "exit" if not excused:
                self.excuse = self.chat()
                return self.excuse
            case "frame":
                framing = f"\xa0**/Frame** The Diner\n{self.write()}"
                return f"{self.chat()}\n\n{framing}\n\n(({self.chat()}))\n /Done."
            case "exit":
                return self.write()
            case "answer":
                # Not every time, or they would run into the day's cap on refusals.
                self.habit = "dig up the invitation" if len(self.chatter) < 8 else None
                return "Yes!"
            case "side":
                return proper.replace("/support ", "/Unterstuetzen @") + "."
        return proper


def play_to_the_end(site, relay, players, patience=150):
    def finished():
        for player in players:
            player.check_mail(site, relay)
        return all(player.finished for player in players)

    until(finished, "the credits", patience)
