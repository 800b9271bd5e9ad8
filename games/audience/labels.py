"""The answers that letters print besides the rules' moves. Each label works as a reply."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.labels import Label
from games.lexicon.verbs import Verb, spell


@dataclass(frozen=True)
class Labels:
    """Iterate over `vars()` of this for all of them."""

    publish: Label
    keep_private: Label
    post_held: Label
    held_is_talk: Label
    help: Label
    recap: Label
    litter: Label


def labels() -> Labels:
    """In the active language."""
    return Labels(
        publish=Label(_("Publish it"), spell(Verb.PUBLIC, spell(Verb.YES)[1:])),
        keep_private=Label(_("Keep it private"), spell(Verb.PUBLIC, spell(Verb.NO)[1:])),
        post_held=Label(_("Post it"), spell(Verb.POST)),
        held_is_talk=Label(_("It was table talk"), spell(Verb.OOC)),
        help=Label(_("Help"), spell(Verb.HELP)),
        recap=Label(_("Recap"), spell(Verb.RECAP)),
        litter=Label(_("Send me suggestions for cuts"), spell(Verb.LITTER)),
    )


def xcard_label(post: int) -> Label:
    return Label(_("X-card post {post}").format(post=post), spell(Verb.XCARD, post))


def adopt_label(post: int) -> Label:
    return Label(_("Adopt the setting of post {post}").format(post=post), spell(Verb.ADOPT, post))
