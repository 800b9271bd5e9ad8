from datetime import datetime, tzinfo

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.audience.film import Member
from games.audience.moves import Offer, Option
from games.audience.thread import Shown, ShownDie
from games.door.options import id_of
from games.lexicon import text
from games.lexicon.times import show_time
from games.lexicon.verbs import Trait, has
from games.rules.state import Side
from games.views.parts import ENTRIES, digest, remembered

register = template.Library()

# The parts that show no post and no deadline.
STEADY = {"tabs", "board", "standoff", "subjects", "details", "under_text", "moves", "table"}


@register.filter(is_safe=True)
def one_stop(sentence: str) -> str:
    return text.one_stop(sentence)


@register.simple_tag(takes_context=True)
def part(context: template.Context, name: str, *depends_on: object) -> SafeString:
    """Includes a part of the film page. Name whatever it shows beyond `Screen.stamp`."""
    screen = context["screen"]
    key = digest(name, screen.footing if name in STEADY else screen.stamp, depends_on)
    return remembered(key, lambda: _render(context, name))


@register.simple_tag(takes_context=True)
def thread_entry(context: template.Context) -> SafeString:
    """Includes the context's `entry`, which must hold all that its template shows of the film."""
    reader = (context["slug"], context["film"].public, context["zone"], get_language())
    return remembered(digest(context["entry"], reader), lambda: _render(context, "entry"), ENTRIES)


def _render(context: template.Context, name: str) -> str:
    assert context.template
    return context.template.engine.get_template(f"games/film/{name}.html").render(context)


@register.simple_tag
def site_url() -> str:
    return settings.SITE_URL


@register.filter
def when(moment: datetime, zone: tzinfo) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), show_time(moment, zone))


@register.filter
def pawn(who: Member | Shown) -> SafeString:
    """It bears the seat's number, so that colour is never the only cue. A name always follows."""
    return format_html(
        '<span class="pawn {}" aria-hidden="true">{}</span>', who.colour, who.seat or "–"
    )


@register.filter
def sides(dice: tuple[ShownDie, ...]) -> list[list[ShownDie]]:
    return [[die for die in dice if die.side is side] for side in Side]


@register.filter
def option_id(option: Option) -> str:
    return id_of(option.move)


@register.filter
def carries_text(offers: list[Offer]) -> bool:
    return any(has(offer.verb, Trait.CARRIES_TEXT) for offer in offers)


@register.filter
def needs_its_name(offer: Offer) -> bool:
    """Whether its buttons, such as "1 for Bob", don't say what kind of move they are."""
    return has(offer.verb, Trait.UNNAMED)
