"""The legal moves as a player is offered them: a label, the command, and what it would do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games import box
from games.audience.consequences import consequences
from games.audience.film import Film
from games.lexicon.verbs import Verb, spell
from games.rules import commands as c
from games.rules.legal import legal_moves
from games.rules.narration import telling_owed
from games.rules.state import Owed, Stance, State, Status


@dataclass(frozen=True)
class Option:
    """One move. Its label stands alone, is unique among the seat's, and works as a reply."""

    label: str
    command: str
    move: c.Move
    # What this very option would do, beyond its offer's effect.
    consequences: tuple[str, ...] = ()

    @property
    def consequence(self) -> str:
        return " ".join(self.consequences)


@dataclass
class Offer:
    """One kind of move, with an option for each way to make it."""

    verb: Verb
    name: str
    effect: str
    # The waits that it answers.
    answers: tuple[Owed, ...] = ()
    needs_text: bool = False
    options: list[Option] = field(default_factory=list)


def offers(
    film: Film, state: State, seat: int, among: Callable[[c.Move], bool] | None = None
) -> list[Offer]:
    """The seat's legal moves, grouped by kind."""
    found: dict[str, Offer] = {}
    for move in legal_moves(state, seat, among):
        for describe in (_story_move, _conflict_move, _table_move):
            if offer := describe(film, state, move):
                offer = found.setdefault(offer.name, offer)
                label, *arguments = _variant(film, state, move) or (offer.name,)
                command = spell(offer.verb, *arguments)
                follows = tuple(consequences(film, state, move))
                offer.options.append(Option(label, command, move, follows))
    return list(found.values())


def _story_move(film: Film, state: State, move: c.Move) -> Offer | None:
    has_pawn = move.seat in state.on_board
    match move:
        case c.Cast():
            name = _("Cast anew") if state.seat(move.seat).cast else _("Cast your character")
            effect = _("A name, and a few sentences about an ordinary person.")
            return Offer(Verb.CHARACTER, name, effect, (Owed.CAST,), True)
        case c.Frame():
            effect = _("Say where, when, and what we see.")
            if not has_pawn:
                effect = _("Say where, when, and what we see. On your turn you play the zombies.")
            return Offer(Verb.FRAME, _("Frame the scene"), effect, (Owed.FRAME,), True)
        case c.PassTurn():
            return Offer(
                Verb.PASS, _("Pass the turn"), _("The next player frames instead."), (Owed.FRAME,)
            )
        case c.Consent():
            effect = _("The scene opens with your character in trouble; no pawn moves.")
            return Offer(Verb.CONSENT, _("Consent"), effect, (Owed.CONSENT,))
        case c.Refuse():
            effect = _("The framing goes back to its author.")
            return Offer(Verb.REFUSE, _("Refuse the framing"), effect, (Owed.CONSENT,))
        case c.Tell():
            effect = _("What your character says, thinks or does.")
            if not has_pawn:
                effect = _("What a minor character does, or what else we see.")
            return Offer(Verb.STORY, _("Post to the story"), effect, (Owed.PLAY,), True)
        case c.Enter():
            effect = _("Your character joins it, and can then challenge or ally.")
            return Offer(Verb.ENTER, _("Enter the scene"), effect, (Owed.PLAY, Owed.SIDE))
        case c.Done():
            return Offer(
                Verb.DONE,
                _("Done"),
                _("The scene may close without a post from you."),
                (Owed.PLAY,),
            )
        case c.Close():
            effect = _("It ends once everyone has posted or is done.")
            return Offer(Verb.CLOSE, _("Close the scene"), effect, (Owed.CLOSE,))
        case c.Narrate() if owed := telling_owed(state, move.seat):
            name = _("Add to the credits") if owed is Owed.CREDITS else _("Narrate")
            shared = state.scene and len(state.scene.to_narrate) > 1
            effect = {
                Owed.NARRATE: _("Whoever narrates after you sees your words, and may add to them.")
                if shared
                else _("The scene ends with your words."),
                Owed.EXIT: _("Your pawn then leaves the board, and you play on without it."),
                Owed.FINALE: _("Show us what is left, and who."),
                Owed.CREDITS: _("A shot, a song, a stinger after the names."),
            }[owed]
            return Offer(Verb.NARRATE, name, effect, (owed,), True)
        case c.AddNothing():
            effect = _("What the others wrote stands.")
            return Offer(Verb.DONE, _("Add nothing"), effect, (Owed.CREDITS, Owed.NARRATE))
        case c.FillGap():
            return Offer(
                Verb.NARRATE, _("Fill a gap"), _("Your text takes the caption's place."), (), True
            )
        case c.Rewrite():
            effect = _("Your new text takes the post's place.")
            return Offer(Verb.REWRITE, _("Rewrite"), effect, (Owed.REWRITE,), True)
        case c.Talk():
            return Offer(
                Verb.OOC, _("Table talk"), _("Among players; never part of the story."), (), True
            )
    return None


def _conflict_move(film: Film, state: State, move: c.Move) -> Offer | None:
    has_pawn = move.seat in state.on_board
    match move:
        case c.Challenge():
            effect = _(
                "Say what is at stake. If dice roll, the winner moves up and the loser back."
            )
            return Offer(Verb.CHALLENGE, _("Challenge"), effect, (Owed.PLAY, Owed.CLOSE), True)
        case c.Accept():
            effect = _("The dice decide: win and your pawn moves up, lose and it falls back.")
            return Offer(Verb.ACCEPT, _("Accept"), effect, (Owed.ANSWER,))
        case c.BackDown():
            effect = _("They have their way, with no dice; no pawn moves.")
            if state.house_rules.backing_down_loses:
                effect = _("They win without dice: their pawn moves up, and yours falls back.")
            return Offer(Verb.BACKDOWN, _("Back down"), effect, (Owed.ANSWER,))
        case c.ChooseSide(stance=Stance.ALLY):
            effect = _("Your character helps, gaining or losing a step.")
            if not has_pawn:
                effect = _("A minor character of yours helps, and you roll.")
            return Offer(Verb.ALLY, _("Ally"), effect, (Owed.SIDE,))
        case c.ChooseSide(stance=Stance.SUPPORT):
            effect = _("As audience, you only lend your die.")
            return Offer(Verb.SUPPORT, _("Support"), effect, (Owed.SIDE,))
        case c.ChooseSide():
            effect = _("If you are uninvolved.") if has_pawn else _("You roll no die.")
            return Offer(Verb.PASS, _("Stay out"), effect, (Owed.SIDE,))
        case c.Sacrifice():
            effect = _("Your pawn falls back, and theirs moves up as far. Add text to tell how.")
            return Offer(Verb.SACRIFICE, _("Sacrifice"), effect, (Owed.RESCUE,))
        case c.DeclineRescue():
            effect = _("Your pawn stays where it is.")
            return Offer(Verb.PASS, _("No rescue"), effect, (Owed.RESCUE,))
    return None


def _table_move(film: Film, state: State, move: c.Move) -> Offer | None:
    match move:
        case c.Begin():
            return Offer(Verb.BEGIN, _("Begin now"), _("Whoever has not cast is left out."))
        case c.Draw(suit=int()):
            return Offer(Verb.DRAW, _("Draw a card"), _("Take one more prompt."))
        case c.Discard():
            return Offer(Verb.DISCARD, _("Put a card back"), _("It returns to the deck."))
        case c.Trade() if _offered(state, move) is not None:
            return Offer(Verb.TRADE, _("Accept a card"), _("You give one of yours for it."))
        case c.RefuseOffer():
            return Offer(Verb.KEEP, _("Refuse a card"), _("You keep the cards that you have."))
        case c.Trade(partner=partner) if not film.member(partner).empty:
            return Offer(
                Verb.TRADE, _("Trade a card"), _("It changes hands once they offer one too.")
            )
        case c.Extend():
            return Offer(
                Verb.EXTEND, _("More time"), _("Every open wait gets one more pace, once.")
            )
        case c.Pause() if state.status is Status.PLAYING:
            return Offer(Verb.PAUSE, _("Pause"), _("All clocks stop until someone resumes."))
        case c.Resume() if state.status is Status.PAUSED:
            return Offer(Verb.RESUME, _("Resume"), _("The clocks run again."))
        case c.Resume():
            return Offer(Verb.RESUME, _("I am back"), _("The others wait for your moves again."))
        case c.GoAway() if not state.seat(move.seat).away:
            return Offer(Verb.AWAY, _("Go away"), _("The others play on without waiting for you."))
        case c.Quit():
            name, effect = _("Quit"), _("Leave this film for good; we ask once more.")
            if state.status is Status.CASTING:
                name, effect = _("Decline"), _("The film goes ahead without you.")
            return Offer(Verb.QUIT, name, effect, (Owed.CAST,))
    return None


def _variant(film: Film, state: State, move: c.Move) -> tuple[str, ...] | None:
    """For a move that comes in several forms: this one's label, then its command's arguments."""
    names, conflict = film.names, state.conflict
    match move:
        case c.Challenge(target=None):
            return _("Challenge {who}").format(who=_("the zombies")), "zombies"
        case c.Challenge(target=int(seat)):
            return _("Challenge {who}").format(who=names[seat]), names.handle(seat)
        case c.ChooseSide(stance=stance, target=int(seat)) if conflict:
            zombies = bool(conflict.zombies) and seat == state.active
            label = _("Stand with {who}") if stance is Stance.ALLY else _("Root for {who}")
            label = label.format(who=film.rival(seat, zombies))
            return (capfirst(label), "zombies") if zombies else (label, names.handle(seat))
        case c.Sacrifice(target=seat, steps=steps):
            label = _sacrifice_label(steps, seat in state.doomed)
            label = label.format(steps=steps, who=names[seat])
            # Translators: the word in "/sacrifice 1 for WHO"; it must be "for" or "für".
            return label, str(steps), _("for"), names.handle(seat)
        case c.DeclineRescue(seat, doomed):
            label = _("No rescue for {who}").format(who=names[doomed])
            # A bare pass declines them all.
            several = sum(helper == seat for helper, _doomed in state.rescues) > 1
            return (label, names.handle(doomed)) if several else (label,)
        case c.FillGap(post=post):
            return _("Fill the gap at post {post}").format(post=post), str(post)
        case c.Rewrite(post=post):
            return _("Rewrite post {post}").format(post=post), str(post)
        case c.Draw(suit=int(suit)):
            name = str(list(box.SUITS.values())[suit])
            return _("Draw a card: {suit}").format(suit=name), name
        case c.Discard(card=card):
            label = _("Put back “{card}”").format(card=box.card_name(film.card(card)))
            return label, str(card + 1)
        case c.Trade(card=card, partner=seat):
            label = _("Offer “{card}” to {who}")
            if _offered(state, move) is not None:
                label = _("Accept, and give {who} “{card}”")
            label = label.format(card=box.card_name(film.card(card)), who=names[seat])
            return label, str(card + 1), spell(Verb.WITH)[1:], names.handle(seat)
        case c.RefuseOffer(partner=seat):
            return _("Refuse the card of {who}").format(who=names[seat]), names.handle(seat)
    return None


def _offered(state: State, move: c.Trade) -> int | None:
    """Returns the card that this move would get in return at once."""
    theirs = (o.card for o in state.offers if (o.seat, o.to) == (move.partner, move.seat))
    return next(theirs, None)


def _sacrifice_label(steps: int, saves: bool) -> str:
    if saves:
        return _("Save {who}") if steps == 1 else _("Save {who} with {steps} steps")
    return _("Give {who} a step") if steps == 1 else _("Give {who} {steps} steps")
