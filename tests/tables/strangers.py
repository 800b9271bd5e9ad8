"""People who know nobody, and the upkeep that the worker would do for them."""

from django.urls import reverse

from games.actions import listing_upkeep
from games.models import Listing
from tests.mails import reply_to, text_of
from tests.table import deliver, sweep
from tests.views.visitor import Visitor
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def keep_up():
    for game_id in listing_upkeep.films_due():
        listing_upkeep.keep_up(game_id)
    sweep()


def pass_days(table, days):
    table.wait(24 * days)
    keep_up()


def path_of(table):
    return Listing.objects.get(game=table.pk).get_absolute_url()


def is_listed(table):
    return table.game.title in Visitor(None).open(reverse("tables"))


class Person(Visitor):
    """Someone with a browser and a mailbox."""

    def __init__(self, player):
        super().__init__(player)
        self.player = player

    @classmethod
    def called(cls, name, language="en"):
        player = Player.objects.at(f"{name.split()[0].lower()}@example.net", language)
        player.name = name
        player.save()
        return cls(player)

    def mails(self, subject=""):
        rows = OutgoingMail.objects.filter(to=self.player.email).order_by("pk")
        return [mail for row in rows if subject in (mail := row.message())["Subject"]]

    def read(self, subject=""):
        return " ".join(text_of(self.mails(subject)[-1]).split())

    def reply(self, subject, text, **headers):
        """Answers the latest mail with this in its subject. Returns the text of what came back."""
        before = len(self.mails())
        deliver(reply_to(self.mails(subject)[-1], text, **headers))
        sweep()
        return " ".join(" ".join(map(text_of, self.mails()[before:])).split())

    def ask(self, table, line="I have seen every zombie film."):
        page = self.open(path_of(table))
        label = "Ask for a seat" if "Ask for a seat" in page.buttons else "Take a seat"
        page = page.press(label, line=line)
        sweep()
        return page

    def sits_in(self, table):
        return any(s.player == self.player and not s.has_left for s in table.game.seated())


def person(table, seat):
    return Person(table.player(seat))
