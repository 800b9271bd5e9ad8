"""A listing with a request and an alert, a personal block, and a vote to remove a player."""

from games.models import SeatRequest
from tests.mails import reply_to
from tests.released.films import Film
from tests.table import deliver, sweep
from tests.tables.strangers import Person, keep_up, path_of, person
from tests.views.visitor import Visitor
from zombiecinema.mailroom.models import OutgoingMail

NOTE, LINE = "Beginners welcome.", "I have seen every zombie film."


def latest_mail(someone):
    return someone.mails()[-1]["Message-ID"]


def answer(message_id, text):
    deliver(reply_to(OutgoingMail.objects.get(message_id=message_id).message(), text))
    sweep()


def store(clock):
    voting = Film.start(clock, "voting", 4).cast().frame()
    voting.now(1, "/remove 4")
    votes = [latest_mail(person(voting, seat)) for seat in (2, 3)]
    answer(votes[0], "Yes")
    voting.now(1, "/block 4")

    tia = Person.called("Tia")
    tia.open("/tables/").press("Mail me", language="en", tempo="daily")
    film = Film.start(clock, "listed", addresses=voting.addresses[:1], open_seats=2)
    film.addresses = voting.addresses
    film.reply(1, f"/name Ann\n/list 2 gore\n{NOTE}")
    keep_up()
    Person.called("Sam").ask(film, LINE)
    request = latest_mail(person(film, 1))
    return {"page": path_of(film), "alert": latest_mail(tia), "request": request, "vote": votes[1]}


def check(clock, kept):
    film, voting = Film.find(clock, "listed"), Film.find(clock, "voting")
    keep_up()
    assert kept["page"] in Visitor(None).open("/tables/").html
    assert NOTE in Visitor(None).open(kept["page"])
    assert kept["page"] not in person(voting, 4).open("/tables/").html

    assert SeatRequest.objects.get(listing__game=film.pk).line == LINE
    answer(kept["request"], "Yes")
    assert Person.called("Sam").sits_in(film)
    answer(kept["alert"], LINE)
    answer(latest_mail(person(voting, 1)), "Yes")
    assert Person.called("Tia").sits_in(film)

    assert not voting.seat(4).has_left
    answer(kept["vote"], "Yes")
    assert voting.seat(4).has_left
