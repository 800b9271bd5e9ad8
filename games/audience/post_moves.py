"""What a player can do about one post."""

from django.utils.translation import gettext as _

from games.audience.moves import Offer, Option
from games.audience.seat import SeatView
from games.audience.thread import Shown
from games.lexicon.verbs import Verb, spell
from games.models import Post
from games.rules import commands as c


def offers_on(view: SeatView, post: Shown, own: bool) -> list[Offer]:
    """The seat's moves about this post, without the X-card, which is nobody's move."""
    in_story = post.status not in (Post.Status.WITHDRAWN, Post.Status.HIDDEN)
    found: dict[Verb, Offer] = {}
    for move in view.moves_on(post.told) if in_story else ():
        if own or not isinstance(move, c.TakeBack):
            offer, label, arguments = _describe(move, post.number)
            offer = found.setdefault(offer.verb, offer)
            offer.options.append(Option(label, spell(offer.verb, *arguments), move))
    for offer in view.offers:
        for option in offer.options:
            if isinstance(option.move, c.Rewrite | c.FillGap) and option.move.post == post.number:
                found[offer.verb] = Offer(offer.verb, offer.name, offer.effect, (), True, [option])
    return list(found.values())


def can_xcard(post: Shown) -> bool:
    return post.status not in (Post.Status.GAP, Post.Status.HIDDEN)


def _describe(move: c.Move, post: int) -> tuple[Offer, str, tuple[int, ...]]:
    match move:
        case c.TakeBack():
            effect = _("It leaves the story and becomes table talk.")
            label = _("Take back post {post}").format(post=post)
            return Offer(Verb.OOC, _("Take back"), effect), label, (post,)
        case c.Object():
            effect = _("If all the others object too, it is struck and rewritten.")
            label = _("Object to post {post}").format(post=post)
            return Offer(Verb.OBJECT, _("Object"), effect), label, (post,)
        case c.Veto(space=space):
            effect = _("Its zombies do more than the board allowed. Name the space they need.")
            label = _("Veto post {post}: space {space}").format(post=post, space=space)
            return Offer(Verb.VETO, _("Veto"), effect), label, (post, space)
    effect = _("Tell it differently, in a post that outranks this one.")
    label = _("Overrule post {post}").format(post=post)
    return Offer(Verb.OVERRULE, _("Overrule"), effect, needs_text=True), label, (post,)
