"""The commands of the final cut."""

from django.utils.translation import gettext as _

from games.door import final_cut as f
from games.door.intents import FinalCut
from games.door.names import Names
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.propose import propose
from games.language.intending import talk
from games.language.last_word import NUMBER
from games.language.parse import Part
from games.lexicon.text import join
from games.lexicon.verbs import Verb, spell

VERBS = (Verb.DROP, Verb.TRIM, Verb.LITTER, Verb.RESTORE, Verb.RETITLE, Verb.BLURB, Verb.EDITOR)


def command(message: Proposal, part: Part) -> None:
    propose(message, intent_of(part, message.names))
    if part.verb not in (Verb.TRIM, Verb.RETITLE, Verb.BLURB):
        talk(message, part.text)


def intent_of(part: Part, names: Names) -> FinalCut:
    assert part.verb
    if part.verb is Verb.BLURB:
        if not part.prose:
            raise Problem(_("There is no text to post."), code=Code.NEEDS_TEXT)
        return f.WriteBlurb(part.prose)
    if part.verb is Verb.EDITOR:
        return f.NameEditor(names.find(part.argument)[0])
    if part.verb is Verb.LITTER:
        return f.ListLitter()
    if not (number := NUMBER.match(part.argument)):
        problem = _("Give the post's number, as in {example}.")
        raise Problem(problem.format(example=spell(part.verb, 12)))
    post, rest = int(number[1]), part.argument[number.end() :]
    if part.verb is Verb.RESTORE:
        cut = NUMBER.fullmatch(rest)
        return f.Restore(post, int(cut[1]) if cut else None)
    if part.verb is Verb.RETITLE:
        return f.TitleScene(post, rest or part.text)
    if part.verb is Verb.DROP:
        if rest:
            problem = _("{drop} takes one whole post. For some of its words, write {trim}.")
            trim = spell(Verb.TRIM, post, '"…"')
            raise Problem(problem.format(drop=spell(Verb.DROP, post), trim=trim))
        return f.Drop(post)
    # From the end of the number, since the words may well begin with a dash.
    if words := join(part.argument[number.end(1) :].lstrip(" :") if rest else "", part.text):
        return f.TrimQuoted(post, words)
    # Without quotation marks, a sign-off is taken for the sender's own.
    problem = _("Put the words in quotation marks, as in {example}.")
    raise Problem(problem.format(example=spell(Verb.TRIM, post, '"…"')))
