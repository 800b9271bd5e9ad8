"""The pages on which a player blocks another, or votes to remove one from their film."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.actions import apart, submissions
from games.audience.people import FEWEST_VOTES, ballot, called, companies, company, is_running
from games.door import strangers as s
from games.door.intents import Intent
from games.door.problem import Code, Problem
from games.models import Seat
from games.views.access import player_of, seated
from games.views.hosting import submit_all
from games.views.typed import line, number, token
from zombiecinema.accounts.models import Player


@seated
@require_http_methods(["GET", "HEAD", "POST"])
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    game = seat.game
    if request.method == "POST":
        try:
            said = submit_all(seat, [_intent(request.POST)], token(request.POST))
            messages.success(request, " ".join(said) if said else _("That was sent already."))
        except Problem as problem:
            messages.error(request, str(problem))
        return redirect(request.path)
    seats, blocks = game.seated_unlocked(), _blocks(player_of(request))
    others = []
    for other in [] if game.practice else company(seat):
        votes = ballot(game, seats, other) if is_running(game) and not other.has_left else None
        can_vote = votes and seat in votes.others and len(votes.others) >= FEWEST_VOTES
        others.append(
            {
                "row": other.pk,
                "name": called(other),
                "has_left": other.has_left,
                "block": blocks.get(other.player_id or 0),
                "ballot": votes if can_vote else None,
                "agreed": votes and seat in votes.agreed,
            }
        )
    context = {"game": game, "others": others, "token": submissions.new_token()}
    return render(request, "tables/people.html", context)


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def blocks(request: HttpRequest) -> HttpResponse:
    """Lists a player's blocks, and all whom they have played with, also in films they have left."""
    player = player_of(request)
    films = companies(player)
    if request.method == "POST":
        met = {other.pk: other for _game, others in films for other in others}
        do, row = line(request.POST, "do"), number(request.POST, "row") or 0
        if do == "block" and row in met and (other := met[row].player):
            messages.success(request, apart.block(player, other, called(met[row])))
        elif do == "unblock" and player.blocks.filter(pk=row).exists():
            messages.success(request, apart.unblock(player, row))
        return redirect(request.path)
    blocked = _blocks(player)
    context = {
        "blocks": player.blocks.order_by("-pk"),
        "films": [
            (game.title, named)
            for game, others in films
            if (named := [(o.pk, called(o)) for o in others if o.player_id not in blocked])
        ],
    }
    return render(request, "tables/blocks.html", context)


def _blocks(player: Player) -> dict[int, int]:
    """Returns the id of each of the player's blocks, by whom it is against."""
    return dict(player.blocks.values_list("blocked", "pk"))


def _intent(data: QueryDict) -> Intent:
    do, _colon, digits = line(data, "do").partition(":")
    row = int(digits[:9]) if digits.isdecimal() else 0
    match do:
        case "block":
            return s.Block(row)
        case "unblock":
            return s.Unblock(row)
        case "remove" | "keep":
            return s.VoteToRemove(row, agrees=do == "remove")
    raise Problem(_("There is no such move."), code=Code.NO_SUCH_OPTION)
