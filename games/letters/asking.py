"""The questions of a letter, each with its buttons and its deadline."""

from dataclasses import replace
from datetime import tzinfo

from django.utils.translation import gettext as _

from games.actions.notices import Receipt
from games.audience import teaching
from games.audience.labels import labels
from games.audience.moves import Offer
from games.audience.seat import Question, SeatView
from games.audience.thread import Shown
from games.audience.usual import is_usual
from games.language.labels import Label
from games.language.plain.sense import Doubt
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
        offers = view.offers_of(c.Tell) + offers
    offers = sorted(offers, key=lambda offer: has(offer.verb, Trait.DECLINES))
    choices = [
        buttons.choice(usual, has(usual.verb, Trait.JUST_WRITE))
        for offer in offers
        if (usual := with_usual_options(state, offer)).options
    ]
    asked = Ask(question.question, deadline, choices, question.tips, warning=question.warning)
    if question.wait.kind is Owed.CAST:
        note = _("A reply could look like this:")
        return replace(asked, quote=teaching.sample_character(), quote_note=note)
    return asked


def with_usual_options(state: State, offer: Offer) -> Offer:
    """The offer without sacrifices of several steps, and sides taken behind an ally."""
    return replace(offer, options=[o for o in offer.options if is_usual(state, o.move)])


def deadline_of(question: Question, row: Wait, zone: tzinfo) -> str:
    """By when to answer, and what silence will do."""
    if when := row.deadline or row.promised:
        line = _("By {time}. Otherwise {silence}.")
        return line.format(time=show_time(when, zone), silence=question.silence)
    return ""


def numbered(asks: list[Ask]) -> tuple[str, list[Ask]]:
    """Several questions in their order, with a line to stand above them."""
    if len(asks) < 2:
        return "", asks
    note = _(
        "There are {count} questions for you. Take them in order; each can have its own reply."
    )
    asks = [replace(ask, question=f"{n}. {ask.question}") for n, ask in enumerate(asks, 1)]
    return note.format(count=len(asks)), asks


def without_rare_rescues(state: State, view: SeatView, receipt: Receipt) -> Receipt:
    """The receipt, with no more ways to make a sacrifice than the question itself offered."""
    if not (receipt.asking and receipt.asking.doubt == Doubt.CHOICE):
        return receipt
    asked = (offer for question in view.questions for offer in question.offers)
    usual = {o.command for offer in asked for o in with_usual_options(state, offer).options}
    sacrifices = (offer for offer in view.offers if offer.verb is Verb.SACRIFICE)
    rare = {o.command for offer in sacrifices for o in offer.options} - usual
    return replace(receipt, choices=tuple(r for r in receipt.choices if r.command not in rare))


def ask_back(buttons: Buttons, receipt: Receipt, offers: list[Offer], held: str) -> Ask:
    """Our question about their message. Each choice says what it would do."""
    moves = {option.command: (offer, option) for offer in offers for option in offer.options}
    # The film may be public already.
    effects = _effects() | {labels().keep_private.command: _("Only its players may read it.")}
    choices: list[Choice] = []
    for reply in receipt.choices:
        offer, option = moves.get(reply.command, (None, None))
        label = Label(reply.label, reply.command)
        link = buttons.link(label, consequences=option.consequences if option else ())
        effect = _effect_on_held(offer, held) if offer else effects.get(reply.command, "")
        declines = bool(offer and has(offer.verb, Trait.DECLINES))
        if choices and choices[-1].effect == effect:
            choices[-1].links.append(link)
        else:
            choices.append(Choice(reply.label, effect, False, declines, [link]))
    may_publish = any(reply.command == labels().publish.command for reply in receipt.choices)
    return Ask(
        receipt.question,
        choices=choices,
        tips=[_what_stays_private()] if may_publish else [],
        quote=held,
        quote_note=_("Your words are held:"),
        quote_first=True,
        reason=receipt.problem.replace(receipt.question, "").strip(),
    )


def _effect_on_held(offer: Offer, held: str) -> str:
    """What the move does, without asking for words that we already have."""
    if held and offer.verb is Verb.CHALLENGE:
        return _("Your words are the stakes. If dice roll, the winner moves up and the loser back.")
    if held and offer.verb is Verb.SACRIFICE:
        return _("Your pawn falls back, and theirs moves up as far.")
    return offer.effect


def _effects() -> dict[str, str]:
    """What the answers do that are no move of the rules, by their commands."""
    said = labels()
    return {
        said.post_held.command: _("The story in your words goes into the film."),
        said.held_is_talk.command: _("Among players; never part of the story."),
        said.publish.command: _("The story is public for as long as everyone agrees."),
        said.keep_private.command: _("It stays private, as it does if you say nothing."),
    }


def _explained(buttons: Buttons, label: Label, declines: bool = False) -> Choice:
    return buttons.single(label, _effects()[label.command], declines)


def about_held_words(buttons: Buttons) -> list[Choice]:
    said = labels()
    return [
        buttons.single(said.post_held, _("We try again to put your words into the film.")),
        _explained(buttons, said.held_is_talk, declines=True),
    ]


def tip_on_held_words(story_waits: bool) -> str:
    """The same in a line, for a letter whose question has the only menu."""
    said = labels()
    if story_waits:
        line = _(
            "Please answer the question below. If those words were for the other players, you "
            "can also reply “{talk}”."
        )
    else:
        line = _(
            "To try them again, reply “{post}”. If they were for the other players, reply “{talk}”."
        )
    return line.format(post=said.post_held.words, talk=said.held_is_talk.words)


def ask_to_publish(buttons: Buttons, question: str, preview_url: str = "") -> Ask:
    said = labels()
    choices = [
        _explained(buttons, said.publish),
        _explained(buttons, said.keep_private, declines=True),
    ]
    lead = _("See what the public would see:") if preview_url else ""
    return Ask(question, lead, choices, [_what_stays_private()], preview_url)


def _what_stays_private() -> str:
    return _(
        "Table talk, mail signatures and email addresses are never shown, and only your "
        "character is named. You can change your mind at any time."
    )


def ask_to_fill(buttons: Buttons, gaps: list[Shown]) -> list[Ask]:
    """Offers to replace the captions that stand in for their words, if there are any."""
    choices = []
    for gap in gaps:
        words = _("Fill the gap at post {post}").format(post=gap.number)
        label = Label(words, spell(Verb.NARRATE, gap.number))
        choices.append(buttons.single(label, f"“{gap.text}”", declines=True))
    question = _("A caption stands in for your words in these places. Will you fill them?")
    return [Ask(question, "", choices)] if choices else []
