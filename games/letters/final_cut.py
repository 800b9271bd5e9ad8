"""What letters say of the final cut: the cuts to one's posts, and the work that an editor has."""

from django.conf import settings
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from games.audience import blurb, cutting, prose
from games.audience.cutting import Rights, Words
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
    if not game.finished_at:
        return
    theirs = cutting.by_others(game, seat)
    cuts = list(theirs if again else theirs.filter(mailed=False))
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
    content.standing, content.cuts = [ask, *content.standing], True
    leave_publishing_out(content, seat)
    if not (content.receipt and (content.asks or content.question_back)):
        content.preview = preview.no_move(_("the final cut changes your posts."))
    Cut.objects.filter(pk__in=[cut.pk for cut in cuts]).update(mailed=True)


def add_restored(content: Content, game: Game, seat: Seat, again: bool) -> None:
    """Tells an editor which of their cuts the authors have taken back."""
    if not (cuts := cutting.restored_for(game, seat, again) if game.finished_at else []):
        return
    tips = [_restored(cut) for cut in cuts]
    for post in dict.fromkeys(cut.post for cut in cuts):
        tips += cutting.phone_warnings(post)
    tips.append(_("What an author has restored, only they can cut again."))
    question = _("Some cuts were taken back by their posts' authors.")
    ask = Ask(question, _("See them in place:"), tips=tips, url=_page(game, seat))
    _lead_with(content, seat, ask, _("some cuts were taken back."))
    Cut.objects.filter(pk__in=[cut.pk for cut in cuts]).update(mailed=True)


def add_blurb(content: Content, game: Game, seat: Seat) -> None:
    """Shows a player the blurb, once someone else has changed it."""
    if not seat.blurb_untold:
        return
    ask = Ask(_("The book has no blurb."))
    if game.blurb:
        tip = _("It stands on the title page, on the shelf and in link previews.")
        question, words = _("The book has a new blurb."), blurb.plain(game.blurb)
        ask = Ask(question, tips=[tip], quote=words, quote_first=True)
    _lead_with(content, seat, ask, _("the book's blurb has changed."))
    seat.blurb_untold = False
    seat.save(update_fields=["blurb_untold"])


def add_invitation(content: Content, buttons: Buttons, game: Game, seat: Seat) -> None:
    """Tells the host with the finished film, and an editor once they are named."""
    is_news = content.keepsakes or (seat.is_editor and not content.receipt)
    if is_news and Rights.of(game, seat).edits:
        lead = _("You can drop posts from the book, trim them, title the scenes and write a blurb:")
        effect = _("You get a list of sign-offs, chatter and the like. That cuts nothing yet.")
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


def _lead_with(content: Content, seat: Seat, ask: Ask, news: str) -> None:
    content.standing = [ask, *content.standing]
    if not (content.receipt or content.keepsakes):
        content.preview = preview.no_move(news)
        # A "yes" to this news must not publish the film, but a yes can always be taken back.
        if leave_publishing_out(content, seat) and not seat.agrees:
            content.publishing = False
        content.other_news = content.publishing and not any(map(_is_about_publishing, content.asks))


def leave_publishing_out(content: Content, seat: Seat) -> bool:
    """Keeps a letter to one subject, if an earlier one asked who may read. Says whether it did."""
    if was_asked := seat.letters.filter(moment__publishing=True).exists():
        content.asks = [each for each in content.asks if not _is_about_publishing(each)]
    return was_asked


def _restored(cut: Cut) -> str:
    if cut.kind == Cut.Kind.DROP:
        line = _("Post {post} is back in the story.")
    elif cut.kind == Cut.Kind.TITLE:
        line = _("The scene of post {post} has its author's title again.")
    else:
        line = _("Back in post {post}: “{words}”")
    return line.format(post=cut.post.number, words=Words(cut.post.html).quoted(cut.words))


def _is_about_publishing(ask: Ask) -> bool:
    return any(choice.name == labels().publish.words for choice in ask.choices)


def _page(game: Game, seat: Seat) -> str:
    route, key = ("former_posts", seat.pk) if seat.has_left else ("final_cut", game.slug)
    return settings.SITE_URL + reverse(route, args=[key])
