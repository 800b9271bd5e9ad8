"""What a reader does with a public film: applauding, following, and stopping its mail."""

from django.contrib.auth.views import redirect_to_login
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.actions import reactions
from games.archive.finished_chapters import start_of_last_finished
from games.letters.stop_links import read_token
from games.models import Game
from games.views.access import on_show
from games.views.editions import building
from zombiecinema.accounts.models import Player


@on_show
def react(request: HttpRequest, game: Game) -> HttpResponse:
    if not game.public:
        raise Http404
    player, back = request.user, f"{game.public_path}#readers"
    if not isinstance(player, Player):
        return redirect_to_login(back)
    match request.POST.get("do"):
        case "applaud" | "unapplaud" as wish:
            reactions.applaud(game.pk, player, wish == "applaud")
        case "follow":
            with building(game):
                up_to = start_of_last_finished(game)
            reactions.follow(game.pk, player, up_to)
        case "unfollow":
            game.followings.filter(player=player).delete()
    return redirect(back)


@csrf_exempt
@never_cache
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """One-click unsubscribe (RFC 8058). Link scanners follow every link, so only a POST acts."""
    try:
        player_id, game_id = read_token(token)
    except BadSignature:
        raise Http404 from None
    player = get_object_or_404(Player, pk=player_id, deleted=False)
    following = player.followings.filter(game=game_id)
    if request.method == "POST" and game_id:
        following.delete()
    elif request.method == "POST":
        player.no_digests = True
        player.save(update_fields=["no_digests"])
    stopped = not following.exists() if game_id else player.no_digests
    with translation.override(player.language):
        return render(request, "readers/stop.html", {"chapters": game_id, "stopped": stopped})
