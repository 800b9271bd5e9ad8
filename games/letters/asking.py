"""The questions of a letter, each with its buttons and its deadline."""

from dataclasses import replace
from datetime import tzinfo

from django.utils.translation import gettext as _

from games.actions.notices import Receipt
from games.audience import teaching
from games.audience.labels import labels
from games.audience.moves import Offer, Option
from games.audience.seat import Question, SeatView
from games.audience.thread import Shown
from games.language.labels import Label
from games.letters.buttons import Buttons
from games.letters.content import Ask, Choice
from games.lexicon.times import show_time
from games.lexicon.verbs import Trait, Verb, has, spell
from games.models import Wait
from games.rules import commands as c
from games.rules.state import Owed, State


def ask(
    buttons: Buttons, state: State, view: SeatView, question: Question, deadline: str = ""
) -> Ask:
    """One open question, with the usual ways to answer it. The help letter has the others."""
    offers = question.offers
    if question.wait.kind is Owed.CLOSE:
        offers = [offer for offer in view.offers if offer.verb is Verb.STORY] + offers
    offers = sorted(offers, key=lambda offer: has(offer.verb, Trait.DECLINES))
    choices = [
        buttons.choice(usual, has(usual.verb, Trait.JUST_WRITE))
        for offer in offers
        if (usual := with_usual_options(state, offer)).options
    ]
    asked = Ask(question.question, deadline, choices, question.tips)
    if question.wait.kind is Owed.CAST:
        note = _("A reply could look like this:")
        return replace(asked, quote=teaching.sample_character(), quote_note=note)
    return asked


def with_usual_options(state: State, offer: Offer) -> Offer:
    """The offer without sacrifices of several steps, and sides taken behind an ally."""
    return replace(offer, options=[o for o in offer.options if _is_usual(state, o)])


def _is_usual(state: State, option: Option) -> bool:
    match option.move:
        case c.Sacrifice(steps=steps):
            return steps == 1
        case c.ChooseSide(target=int(seat)) if state.conflict:
            return seat in (state.conflict.challenger, state.conflict.challenged)
    return True


def deadline_of(question: Question, row: Wait, zone: tzinfo) -> str:
    """By when to answer, and what silence will do."""
    if when := row.deadline or row.promised:
        line = _("By {time}. Otherwise {silence}.")
        return line.format(time=show_time(when, zone), silence=question.silence)
    return ""


def ask_back(buttons: Buttons, receipt: Receipt, offers: list[Offer], held: str) -> Ask:
    """Our question about their message. A choice that is a move says what it would do."""
    moves = {option.command: (offer, option) for offer in offers for option in offer.options}
    choices: list[Choice] = []
    for reply in receipt.choices:
        offer, option = moves.get(reply.command, (None, None))
        label = Label(reply.label, reply.command)
        link = buttons.link(label, consequence=option.consequence if option else "")
        effect, declines = (offer.effect, has(offer.verb, Trait.DECLINES)) if offer else ("", False)
        if choices and choices[-1].effect == effect:
            choices[-1].links.append(link)
        else:
            choices.append(Choice(reply.label, effect, False, declines, [link]))
    reason = receipt.problem.replace(receipt.question, "").strip()
    note = _("Your words are held:")
    return Ask(receipt.question, "", choices, quote=held, quote_note=note, reason=reason)


def about_held_words(buttons: Buttons) -> list[Choice]:
    said = labels()
    return [
        buttons.single(said.post_held, _("We try them again, as the film stands now.")),
        buttons.single(said.held_is_talk, _("Among players; never part of the story."), True),
    ]


def ask_to_publish(buttons: Buttons, question: str, preview_url: str = "") -> Ask:
    said = labels()
    choices = [
        buttons.single(said.publish, _("The story is public for as long as everyone agrees.")),
        buttons.single(
            said.keep_private, _("It stays private, as it does if you say nothing."), True
        ),
    ]
    tip = _(
        "Table talk and email addresses are never public, and only your character is named. "
        "You can change your mind at any time."
    )
    lead = _("See what the public would see:") if preview_url else ""
    return Ask(question, lead, choices, [tip], preview_url)


def ask_to_fill(buttons: Buttons, gaps: list[Shown]) -> list[Ask]:
    """Offers to replace the captions that stand in for their words, if there are any."""
    choices = []
    for gap in gaps:
        words = _("Fill the gap at post {post}").format(post=gap.number)
        label = Label(words, spell(Verb.NARRATE, gap.number))
        choices.append(buttons.single(label, f"“{gap.text}”", declines=True))
    question = _("A caption stands in for your words in these places. Will you fill them?")
    return [Ask(question, "", choices)] if choices else []
