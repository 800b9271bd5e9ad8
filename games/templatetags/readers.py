"""The readers' parts of pages that are otherwise about something else."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.translation import get_language

from games.audience.masking import masked
from games.audience.readers import Readers, usual_name
from games.audience.sharing import Sharing, is_willing
from games.lexicon.verbs import Verb, spell
from games.models import Game, Seat
from games.views.comments import CommentForm
from games.views.parts import digest, remembered
from zombiecinema.accounts.models import Player

register = template.Library()


@register.simple_tag(takes_context=True)
def applause_and_comments(context: template.RequestContext, game: Game) -> str:
    """Draws them. For signed-out readers that is done once, and costs no query after it."""
    request, page = context.request, "readers/section.html"
    if isinstance(reader := request.user, Player):
        form = CommentForm(initial={"name": usual_name(reader)})
        return render_to_string(page, {"readers": Readers(game, reader), "form": form}, request)
    key = digest(page, game.slug, game.reactions, game.agreed_at, game.finished_at, get_language())
    return remembered(key, lambda: render_to_string(page, {"readers": Readers(game, None)}))


@register.inclusion_tag("readers/secret_link.html")
def secret_link(seat: Seat) -> dict[str, Any]:
    """Draws the panel in which a player says whether the film may have a secret link."""
    sharing = Sharing.of(seat.game)
    has_a_say = any(voter.player_id == seat.player_id for voter in sharing.voters)
    return {
        "shown": has_a_say and (sharing.proposed or not seat.has_left),
        "sharing": sharing,
        "seat": seat,
        "willing": sharing.proposed and is_willing(seat),
    }


@register.inclusion_tag("readers/followed.html")
def followed_films(player: Player) -> dict[str, Any]:
    films = Game.objects.public().filter(followings__player=player).order_by("title")
    return {"films": [(masked(film.title), film.public_path) for film in films]}


@register.simple_tag
def command(verb: str, *arguments: object) -> str:
    return spell(Verb(verb), *arguments)
