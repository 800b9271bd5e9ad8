"""What letters say of the final cut: the cuts to one's posts, and the work that an editor has."""

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.audience import cutting, prose
from games.audience.cutting import Rights
from games.audience.cutting_room import strips_for
from games.audience.film import Film
from games.audience.labels import labels
from games.letters import preview
from games.letters.buttons import Buttons
from games.letters.content import Ask, Content
from games.lexicon.text import join
from games.lexicon.verbs import Verb, spell
from games.models import Cut, Game, Seat

OPENING = 80
# Beyond this, a former player finds the rest of their words on the site.
MOST_QUOTED = 20_000


def add_cuts(content: Content, buttons: Buttons, game: Game, seat: Seat, again: bool) -> None:
    """Lists the cuts that the author has not been told of, each with a button that restores it.

    `again` says that this letter replaces an unsent one, which may have listed earlier cuts.
    """
    theirs = cutting.by_others(game, seat)
    cuts = list(theirs if again else theirs.filter(mailed=False)) if game.finished_at else []
    if not cuts:
        return
    restore = cutting.restore_labels(game, seat)
    choices = []
    for cut in cuts:
        post, said = cut.post, cutting.described(cut).sentence
        if cut.kind == Cut.Kind.DROP:
            opening = Truncator(" ".join(prose.text_of(post.html).split())).chars(OPENING)
            said = f"{said} “{opening}”"
        choices.append(buttons.single(restore[cut.pk], said, declines=True))
    tip = _("Nobody has added a word. If you are content, you need do nothing.")
    question = _("The final cut changes your posts in the book.")
    ask = Ask(question, _("See them in place:"), choices, [tip], _page(game, seat))
    content.standing = [ask, *content.standing]
    if not content.receipt:
        content.preview = preview.no_move(_("the final cut changes your posts."))
    Cut.objects.filter(pk__in=[cut.pk for cut in cuts]).update(mailed=True)


def add_invitation(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    """Tells the host with the finished film, and an editor once they are named."""
    is_news = content.keepsakes or (seat.is_editor and not content.receipt)
    if is_news and Rights.of(game, seat).edits:
        lead = _("You can drop posts from the book, trim them, title the scenes and write a blurb:")
        effect = _("We list sign-offs, chatter and the like. Nothing is cut until you say so.")
        suggest = buttons.single(labels().litter, effect, declines=True)
        ask = Ask(_("The final cut is yours."), lead, [suggest], url=_page(game, seat))
        content.standing = [*content.standing, ask]


def own_words(game: Game, film: Film, seat: Seat) -> Ask:
    """Shows a former player what of theirs would be public."""
    posts = [
        join(
            _("Post {number}").format(number=strip.post.number),
            strip.title,
            prose.text_of(strip.html).strip(),
            between="\n",
        )
        for strip in strips_for(game, film, seat)
        if strip.html and not strip.dropped
    ]
    tip = _("{cut} drops a post. {edit}, with new words below it, changes one.").format(
        cut=spell(Verb.DROP, "N"), edit=spell(Verb.EDIT, "N")
    )
    return Ask(
        _("These are your words in “{title}”.").format(title=film.title),
        _("Edit or drop them here:"),
        tips=[tip],
        url=_page(game, seat),
        quote=Truncator(join(*posts)).chars(MOST_QUOTED),
    )


def _page(game: Game, seat: Seat) -> str:
    route, key = ("former_posts", seat.pk) if seat.has_left else ("final_cut", game.slug)
    return settings.SITE_URL + reverse(route, args=[key])
