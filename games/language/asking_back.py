"""The one question that we ask when we can't be sure of a reply, with its choices."""

from collections.abc import Iterable

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.door.intents import Question
from games.door.moment import Asking
from games.door.proposal import Proposal
from games.language.bare_text import meant_verb
from games.language.chatter import is_short
from games.language.labels import Label
from games.language.plain.sense import Doubt, Meaning, Sense
from games.lexicon.verbs import Verb, spell
from games.rules import commands as c
from games.rules.state import Status

Choice = tuple[str, str]


def question_for(message: Proposal, sense: Sense, labels: Iterable[Label] = ()) -> Question:
    """Returns the question that settles an unsure sense. `labels` are the seat's options."""
    names = message.names
    answers = [(label.words, label.command) for label in labels if label.offered]
    match sense.doubt:
        case Doubt.ALLY_OR_SUPPORT if sense.who:
            return _how_to_side(message, sense.who, labels)
        case Doubt.WHOM:
            seats = _targets(message, sense.move)
            return whom(message, _("Whom do you mean?"), seats, sense.move)
        case Doubt.STAKES:
            return stakes(sense.who)
        case Doubt.CHARACTER:
            words = _("Good to have you! Who do you play? Reply with a name and a sentence or two.")
            return _question(Doubt.CHARACTER, words, [])
        case Doubt.LIMIT:
            return limit(sense.limit, sense.limit_may_be_story)
        case Doubt.STOP_OR_LEAVE:
            words = _(
                "Do you want no more mail, or to leave this film for good? Without mail you keep "
                "your seat, and can play in a browser."
            )
            leave = _("Leave this film"), spell(Verb.QUIT, _word(Verb.YES))
            return _question(Doubt.STOP_OR_LEAVE, words, [_stop_mail(), leave, (_("Neither"), "")])
        case Doubt.PUBLISHING:
            choices = [
                (_("Publish it"), spell(Verb.PUBLIC, _word(Verb.YES))),
                (_("Keep it private"), spell(Verb.PUBLIC, _word(Verb.NO))),
            ]
            words = _("Just to be sure: may anyone read this film?")
            return _question(Doubt.PUBLISHING, words, choices)
        case Doubt.CONFIRM if sense.move is Meaning.SACRIFICE and sense.who:
            words = _("Just to be sure: do you give up ground for {who}? It can't be undone.")
            return sacrifice(message, words.format(who=names[sense.who]), sense)
        case Doubt.CONFIRM if sense.move in (Meaning.DECLINE, Meaning.LEAVE):
            yes = _("Yes, leave for good"), spell(Verb.QUIT, _word(Verb.YES))
            words = _("Just to be sure: do you want to leave this film?")
            return _question(Doubt.CONFIRM, words, [yes, (_("No"), "")], move=sense.move)
        case Doubt.CONFIRM if sense.move is Meaning.CHALLENGE and sense.who:
            zombies = sense.who == message.state.active and sense.who not in message.state.on_board
            who = _("the zombies") if zombies else names[sense.who]
            handle = "zombies" if zombies else names.handle(sense.who)
            words = _("Just to be sure: do you challenge {who}?").format(who=who)
            choices = [(_("Yes"), spell(Verb.CHALLENGE, handle))]
            held = _about_held(message, sense.story or sense.talk)
            return _question(Doubt.CONFIRM, words, [*choices, *held], sense.who, sense.move)
        case Doubt.CONFIRM if sense.move in (Meaning.EXTEND, Meaning.AWAY, Meaning.PAUSE):
            return _about_a_break(message, sense)
        case Doubt.CHOICE | Doubt.CONFIRM if answers:
            words = _("We couldn't tell from that which you mean. Which is it?")
            return _question(Doubt.CHOICE, words, [*answers, *_about_held(message, sense.story)])
    return story_or_talk(message)


def story_or_talk(message: Proposal) -> Question:
    words = {
        Verb.CHARACTER: _("Was that your character, or a word to the table?"),
        Verb.FRAME: _("Was that your scene, or a word to the table?"),
        Verb.REWRITE: _("That could be your rewrite, or a word to the table."),
    }.get(meant_verb(message), _("Was that story, or a word to the table?"))
    return _question(Doubt.STORY_OR_TALK, words, [_post_it(), _table_talk()])


def whom(
    message: Proposal,
    words: str,
    seats: Iterable[int],
    move: Meaning | None = None,
    typed: str = "",
) -> Question:
    # The reply is a name, which the held words then take.
    choices = tuple((_shown(message, x, move), message.names.handle(x)) for x in seats)
    return Question(words, Asking(Doubt.WHOM, None, move, choices, typed))


def _shown(message: Proposal, seat: int, move: Meaning | None) -> str:
    """Returns a seat's name; as a side, that of the zombies if it rolls for them."""
    state = message.state
    is_a_side = move in (Meaning.ALLY, Meaning.SUPPORT) and state.conflict
    zombies = is_a_side and state.conflict and state.conflict.zombies and seat == state.active
    return capfirst(_("the zombies")) if zombies else message.names[seat]


def stakes(target: int | None) -> Question:
    words = _("What is at stake in your challenge? Reply with one line.")
    return _question(Doubt.STAKES, words, [], target)


def name() -> Question:
    return _question(Doubt.NAME, _("What is your character called? Reply with the name."), [])


def limit(subject: str, may_be_story: bool = False) -> Question:
    words = _(
        "You mentioned something that you'd rather not have in the film: “{subject}”. Nobody else "
        "has seen that. Shall we list it for the table, without your name?"
    )
    choices = [
        (_("Leave it out"), spell(Verb.AVOID, subject)),
        (_("Keep it off screen"), spell(Verb.OFFSCREEN, subject)),
        (_("Don't list it"), ""),
    ]
    choices += [(_("It's all story"), spell(Verb.POST))] * may_be_story
    return _question(Doubt.LIMIT, words.format(subject=subject), choices)


def no_more_mail() -> Question:
    words = _("This film won't write to you again. Shall we stop all invitations and game mail?")
    return _question(Doubt.CONFIRM, words, [_stop_mail(), (_("No"), "")], move=Meaning.STOP_MAIL)


def sacrifice(message: Proposal, words: str, sense: Sense) -> Question:
    assert sense.who
    command = spell(Verb.SACRIFICE, sense.steps, _("for"), message.names.handle(sense.who))
    choices = [(_("Yes, I make the sacrifice"), command), (_("No, I don't"), "")]
    return _question(Doubt.CONFIRM, words, choices, sense.who, Meaning.SACRIFICE)


def _about_a_break(message: Proposal, sense: Sense) -> Question:
    verb, words = {
        Meaning.EXTEND: (Verb.EXTEND, _("Do you want more time?")),
        Meaning.AWAY: (Verb.AWAY, _("Shall the others play on without you for now?")),
        Meaning.PAUSE: (Verb.PAUSE, _("Shall we pause the film for everyone?")),
    }[sense.move or Meaning.EXTEND]
    command = spell(verb, sense.when) if sense.when and verb is not Verb.EXTEND else spell(verb)
    held = _about_held(message, sense.story or ("" if is_short(sense.talk) else sense.talk))
    return _question(Doubt.CONFIRM, words, [(_("Yes"), command), *held], move=sense.move)


def _how_to_side(message: Proposal, seat: int, labels: Iterable[Label]) -> Question:
    words = _(
        "You are for {who}. Does your character help, gaining or losing a step? Or do you root "
        "for them as audience, so that your pawn stays put?"
    )
    if message.me not in message.state.on_board:
        words = _(
            "You are for {who}. Does a minor character of yours help, so that you roll? Or do you "
            "root for them as audience?"
        )
    conflict, names = message.state.conflict, message.names
    zombies = conflict and conflict.zombies and seat == message.state.active
    handle = "zombies" if zombies else names.handle(seat)
    ally, support = spell(Verb.ALLY, handle), spell(Verb.SUPPORT, handle)
    # Of the labels for one command, the longest has the full name.
    printed = {x.command: x.words for x in sorted(labels, key=lambda x: len(x.words))}
    choices = [(printed.get(ally, _("Ally")), ally), (printed.get(support, _("Support")), support)]
    who = _("the zombies") if zombies else names[seat]
    return _question(Doubt.ALLY_OR_SUPPORT, words.format(who=who), choices, seat)


def _targets(message: Proposal, move: Meaning | None) -> list[int]:
    state, me = message.state, message.me
    if move in (Meaning.ALLY, Meaning.SUPPORT) and state.conflict:
        return [state.conflict.challenger, state.conflict.challenged]
    if move is not Meaning.CHALLENGE and state.doomed - {me}:
        return sorted(state.doomed - {me})
    return sorted(state.on_board - {me})


def _about_held(message: Proposal, story: str) -> list[Choice]:
    can_write = message.can(c.Tell(message.me)) or meant_verb(message) is not Verb.STORY
    finished = message.state.status is Status.FINISHED
    return [_post_it(), _table_talk()] if story and can_write and not finished else [_table_talk()]


def _post_it() -> Choice:
    return _("Post it"), spell(Verb.POST)


def _table_talk() -> Choice:
    return _("It was table talk"), spell(Verb.OOC)


def _stop_mail() -> Choice:
    return _("Stop all game mail"), spell(Verb.MAIL, "off")


def _word(verb: Verb) -> str:
    return spell(verb).removeprefix("/")


def _question(
    doubt: Doubt,
    words: str,
    choices: list[Choice],
    about: int | None = None,
    move: Meaning | None = None,
) -> Question:
    return Question(words, Asking(doubt, about, move, tuple(choices)))
