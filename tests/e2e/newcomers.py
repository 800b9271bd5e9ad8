"""Four players who have read nothing, and never type a slash. Their replies are model-written."""

import re
from datetime import UTC, datetime
from itertools import cycle

from tests.cast import ADDRESSES
from tests.e2e.players import Player
from tests.mails import owes, reply_to, text_of

WORK = (
    "Kind regards,\n\nPriya Nair\nSenior Account Manager | Northgate Logistics Ltd\n"
    "T: +44 20 7946 0958 | priya.nair@northgate.example\n\n"
    "This email and any attachments are confidential and intended solely for the addressee."
)
ASKED_BACK = "one question about your reply|Eine Rückfrage"


class Newcomer(Player):
    """Answers each question from `answers`, where {story} stands for a new line of their story."""

    name = character = sign_off = ""
    stories = ()
    answers = {}

    def __init__(self, seat):
        super().__init__(seat)
        self.sent = []
        self.numbers = iter(range(10 * seat + 2, 9000, 40))
        self.plots = cycle(self.stories)
        self.turns = {asked: cycle(ways) for asked, ways in self.answers.items()}

    def check_mail(self, site, relay):
        mails = relay.to(self.address)
        if site.sql("SELECT DISTINCT kind FROM games_wait") == [("close",)]:
            # Hours pass, and the framer gets the bundle that asks them to close.
            site.sql("UPDATE games_notice SET due_at = %s", datetime.now(UTC))
        # They set nothing, so they get no receipts to wait for: the site's inbox tells instead.
        if not mails or mails[-1] is self.answered or not is_quiet(site):
            return
        self.answered = mail = relay.to(self.address)[-1]
        self.finished = self.finished or (any(mail.iter_attachments()) and "epub" in str(mail))
        asked = min(owes(mail) - {"close"} or owes(mail), default=None)
        if re.search("Yes, I make the sacrifice|Ja, ich bringe das Opfer", text_of(mail)):
            self.send(site, mail, "no")
        elif asked:
            assert not re.search(ASKED_BACK, text_of(mail)), (self.sent[-1], text_of(mail))
            self.send(site, mail, self.answer(text_of(mail), asked))

    def send(self, site, mail, text):
        if "{story}" in text:
            self.written.append(next(self.plots).format(n=next(self.numbers)))
            text = text.format(story=self.written[-1])
        self.sent.append(text)
        site.send(reply_to(mail, text + self.sign_off, sender=f"{self.name} <{self.address}>"))

    def answer(self, text, asked):
        if asked == "cast":
            self.written.append(self.character.removeprefix("Ich spiele "))
            return self.answers.get("hello", ("",))[0] + self.character
        if asked == "side":
            rival = re.search(r"(?:Stand with|Partei für) (?:the |die )?(\w+)", text)[1]
            return next(self.turns[asked]).format(who=rival)
        return next(self.turns.get(asked, self.turns["write"]))


def is_quiet(site):
    """Whether every reply has been read, and every mail that is due has left."""
    return not site.sql(
        "SELECT 1 FROM mailroom_incomingmail WHERE status = 'unread' "
        "UNION SELECT 1 FROM games_notice WHERE kind <> 'news' "
        "UNION SELECT 1 FROM mailroom_outgoingmail WHERE status = 'waiting'"
    )


class Keen(Newcomer):
    name = "Alice Moor"
    character = "Ruth Okafor, 58, the village vet. She trusts animals more than people."
    stories = (
        'Ruth counts {n} tins on the shelf and sets them in a row. "Sorry," she says to the '
        'dark, "you can have them on Monday."\n\nOutside, something drags a chain across the yard.',
        "Rain comes sideways through the broken skylight. Ruth wedges the door with a feed sack, "
        "lot {n}, and listens to the breathing on the other side.",
    )
    answers = {
        "write": ("{story}",),
        "close": ("I think that's a good place to end the scene.", "Cut!"),
        "answer": ("Yes, I accept. {story}",),
        "side": ("I support {who}", "I'll stay out of this one"),
        "rescue": ("I'm sorry, I can't spare a step.",),
        "credits": ("{story}",),
    }


class Terse(Newcomer):
    name, sign_off = "Bob Lane", "\n\nSent from my iPhone"
    character = "Dev Patel. Best man on a stag do, jokes when scared."
    stories = ("Dev runs for gate {n}.", "Dev hides in locker {n}.")
    answers = {
        "write": ("{story}",),
        "frame": ("no ideas, pass", "{story}"),
        "play": ("{story}", "nothing from me"),
        "close": ("end scene",),
        "answer": ("ok",),
        "side": ("stay out", "support {who}"),
        "rescue": ("nope",),
        "credits": ("nothing to add",),
    }

    def answer(self, text, asked):
        rival = re.search(r"Challenge (Ruth|Klaus)", text)
        if asked == "play" and rival and len(self.sent) % 2:
            return f"I challenge {rival[1]} for the van keys"
        return super().answer(text, asked)


class German(Newcomer):
    name, sign_off = "Jens Berg", "\n\nGruß, Jens"
    character = "Ich spiele Klaus Wendt, einen Lkw-Fahrer aus Bremerhaven."
    stories = (
        "Klaus gibt nicht nach und stemmt sich gegen Luke {n}.",
        "Im Lager {n} flackert das Licht. „Bleibt zusammen“, flüstert Klaus und hebt die Stange.",
    )
    answers = {
        "hello": ("Hallo zusammen!\n\n",),
        "write": ("{story}",),
        "play": ("{story}", "Bin fertig"),
        "close": ("Szene zu Ende",),
        "answer": ("Klar, nehme ich an!", "Ich gebe nach"),
        "side": ("Ich unterstütze {who}", "Ich passe"),
        "rescue": ("Nein, tut mir leid",),
        "credits": ("Von mir nichts mehr",),
    }


class Chatty(Newcomer):
    name, sign_off = "Priya Nair", f"\n\n{WORK}"
    character = "Marta Kowalczyk is a night nurse who has seen worse than this."
    stories = ("Marta drags the trolley into ward {n} and bolts the door behind her.",)
    excuses = (
        "Busy today, will write tonight!",
        "So sorry everyone, back-to-back meetings all day. I promise I'll write after dinner!",
    )
    answers = {
        "hello": ("Hi all! Ooh, this looks fun.\n\n",),
        "write": (excuses[0], "Sorry for the delay, everyone!\n\n{story}"),
        "play": (excuses[1], "Loving this so far, you lot!\n\n{story}"),
        "close": ("I think we're done here, close the scene please :)",),
        "answer": ("Oh go on then, I accept!",),
        "side": ("What's the difference between ally and support?", "Thanks! I'll support {who}"),
        "rescue": ("Sorry, no!",),
        "credits": ("Nothing to add from me, that was brilliant!",),
    }


def table():
    return [Keen(1), Terse(2), German(3), Chatty(4)], ADDRESSES[:4]
