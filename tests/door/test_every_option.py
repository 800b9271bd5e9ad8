"""Every option on offer makes the move that it names: by its button, its mail link and its label.

Each option of each moment is read in all three ways. Each kind is also played for real, through
the page and through the mailroom, and then rolled back. For a soak: FILMS=20 pytest on this file.
"""

import os
from dataclasses import replace
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import transaction
from django.utils import timezone, translation

from games.actions.submit import submit
from games.audience.film import Film
from games.audience.post_moves import offers_on
from games.audience.printed import printed_labels
from games.audience.seat import SeatView
from games.audience.thread import shown
from games.door import options
from games.door.intents import Play
from games.door.proposal import Proposal
from games.door.propose import propose_all
from games.language.labels import Label
from games.language.replies import interpret_reply
from games.letters.buttons import Buttons
from games.models import Game
from games.rules import commands as c
from games.rules.decide import decide
from games.rules.waits import waits
from tests.table import PROSE
from tests.views.visitor import visit
from zombiecinema.accounts import limits

FILMS = int(os.environ.get("FILMS", "2"))
EAGER = (c.Challenge, c.Accept, c.Frame, c.Cast)


def on_offer(game, seats, seat):
    film = Film(game, seats)
    view = SeatView(game, film, seat)
    found = [(offer, None) for offer in view.offers]
    for post in game.posts.select_related("seat__player").order_by("-number")[:1]:
        about = offers_on(view, shown(film, post), post.seat_id == seat.pk)
        found += [(offer, post.number) for offer in about]
    return view, [(offer, option, post) for offer, post in found for option in offer.options]


def words_for(option):
    return PROSE if options.needs_text(option.move) else ""


def named_events(game, option):
    return decide(game.state, option.move, game.dice)


def by_link(option):
    """The reply that its mail link starts, as a player sends it. Leaving asks once more."""
    link = Buttons("a" * 24, "Subject").link(Label(option.label, option.command))
    body = parse_qs(urlsplit(link.mailto).query)["body"][0].strip()
    return f"{body} yes" if isinstance(option.move, c.Quit) else f"{body}\n{words_for(option)}"


def read_in_three_ways(game, seats, seat, view, option, labels):
    def events(make):
        scratch, final = (Proposal(game, seats, seat, view.moment, timezone.now()) for _ in "12")
        propose_all(final, make(scratch))
        return final.events

    fields = options.Fields(words_for(option), name="Kit")
    intent = options.intent_of(options.id_of(option.move), fields, game.state, seat.number)
    yield "button", events(lambda _scratch: [intent])
    yield "link", events(lambda scratch: interpret_reply(scratch, by_link(option), labels))
    if not isinstance(option.move, c.Quit):
        reply = f"{option.label}\n{words_for(option)}"
        yield "label", events(lambda scratch: interpret_reply(scratch, reply, labels))


def played_for_real(table, seat, offer, option, post):
    invited = table.addresses.index(seat.player.email) + 1

    def by_button():
        player = visit(table, invited)
        page = player.open(f"posts/{post}/" if post else "")
        if post and offer.needs_text:
            page = page.press(option.label)
            wanted = "story" if isinstance(option.move, c.Tell) else options.id_of(option.move)
        else:
            wanted = options.id_of(option.move)
        label = next(name for name, b in page.buttons.items() if b.get("value") == wanted)
        page.press(label, **{"text": words_for(option)} if words_for(option) else {})

    def by_mail():
        table.reply(invited, "/receipts on")
        table.reply(invited, by_link(option))

    for way in (by_button, by_mail):
        with transaction.atomic():
            before = table.game.last_event
            way()
            rows = table.game.events.filter(number__gt=before).order_by("number")
            events = [row.load() for row in rows]
            transaction.set_rollback(True)
        yield way.__name__, events


def next_move(rng, game, seats):
    wait = rng.choice(waits(game.state))
    seat = seats[wait.seat - 1]
    view = SeatView(game, Film(game, seats), seat)
    answers = [o.move for offer in view.offers if wait.kind in offer.answers for o in offer.options]
    answers = [move for move in answers if not isinstance(move, c.Quit)]
    eager = [move for move in answers if isinstance(move, EAGER)]
    move = rng.choice(eager if eager and rng.random() < 0.7 else answers)
    if isinstance(move, c.Frame) and rng.random() < 0.4:
        others = sorted(game.state.frameable - {seat.number})
        chosen = frozenset(rng.sample(others, min(1, len(others))))
        move = c.Frame(seat.number, chosen | (game.state.frameable & {seat.number}), chosen)
    text = PROSE if options.needs_text(move) else ""
    return seat, view.moment, Play(move, text, f"Role {'ABCD'[seat.number - 1]}x" * bool(text))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FILMS))
def test_every_option_makes_the_move_that_it_names(invite, monkeypatch, seed):
    monkeypatch.setattr(limits, "MOVES", replace(limits.MOVES, most=10**6))
    rng, language = Random(seed), ("en", "de")[seed % 2]
    table = invite(players=4 - seed % 2, board="short")
    Game.objects.update(seed=rng.randbytes(32).hex())
    for number in range(1, len(table.addresses) + 1):
        table.reply(number, f"/language {language}")
    kinds = set()
    with translation.override(language):
        while (game := table.game).status != "finished":
            seats = game.seated()
            seat = seats[rng.choice(waits(game.state)).seat - 1]
            view, offered = on_offer(game, seats, seat)
            labels = printed_labels(game, seats, seat, str(game.state.posts))
            for offer, option, post in offered:
                ways = list(read_in_three_ways(game, seats, seat, view, option, labels))
                kind = options.id_of(option.move).partition(":")[0]
                if kind not in kinds:
                    ways += played_for_real(table, seat, offer, option, post)
                kinds.add(kind)
                for way, events in ways:
                    assert events == named_events(game, option), (way, option)
            seat, moment, intent = next_move(rng, game, seats)
            assert not submit(seat, moment, [intent]).problem
    assert kinds >= {"accept", "ally", "support", "norescue", "sacrifice", "overrule", "veto"}
