"""A film as one seat sees it, in the API's shapes."""

from django.utils.translation import gettext as _

from games.api import ahead, schemas
from games.api.access import no_such_film
from games.audience.cast import has_room
from games.audience.film import Camp, Film
from games.audience.moves import Offer, Option
from games.audience.paging import PAGE
from games.audience.post_moves import can_xcard, offers_on
from games.audience.seat import SeatView
from games.audience.thread import Shown
from games.audience.undoing import last_message, undoable
from games.door import options
from games.language.parse import commands_in
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from games.models import Draft, Seat
from games.rules.state import Status
from games.views.typed import sign

# Listed after their like, or programs that take the first answer would rescue each other for ever.
COSTLY = {Verb.SACRIFICE.value: 1, Verb.QUIT.value: 2}


class Sight:
    """Reads a film for one seat."""

    def __init__(self, seat: Seat) -> None:
        self.game = game = seat.game
        seats = game.seated_unlocked()
        if seat not in seats:
            raise no_such_film()
        # The film may have begun, and its seats closed up, since this one was read.
        self._seat = seats[seats.index(seat)]
        self.film = Film(game, seats)
        self._view = SeatView(game, self.film, self._seat)

    def whole(self, read_only: bool) -> schemas.Film:
        game, film, view = self.game, self.film, self._view
        questions, me = self._questions(), view.member
        waits = [] if film.status is Status.PAUSED else film.debts
        return schemas.Film(
            slug=film.slug,
            title=film.title,
            url=film.url,
            status=status_of(film),
            seat=me.seat,
            moment=sign(view.moment, self._seat),
            questions=questions,
            options=self._options({each for asked in questions for each in asked.options}),
            waits=[
                schemas.Wait(seat=each.member.seat, kind=each.kind, deadline=each.deadline)
                for each in waits
            ],
            setting=film.setting,
            opening=film.opening,
            subjects=film.subjects,
            pace_seconds=round(game.pace.total_seconds()),
            house_rules=[name for name, holds in vars(film.house_rules).items() if holds],
            turn=film.turn,
            posts=game.state.posts,
            board=schemas.Board(
                zombies=film.zombies,
                escape=film.board.escape,
                captions=[film.caption(space) for space in range(film.board.escape)],
            ),
            seats=[schemas.Member.from_orm(member) for member in film.members],
            conflict=self._conflict(),
            you=schemas.You(
                cards=me.cards,
                side=view.side,
                orders=view.orders,
                ahead=ahead.given(view.ahead, film, game.state, self._seat),
            ),
            held=[_held(draft) for draft in self._seat.drafts.order_by("pk")],
            # The link seats people, which is more than reading.
            join_url=game.join_url if me.hosts and has_room(film) and not read_only else None,
            public=game.public,
            dice_commitment=film.commitment,
            dice_seed=film.seed,
        )

    def options_on(self, post: Shown, own: bool) -> list[schemas.Option]:
        offers = offers_on(self._view, post, own)
        found = [_option(offer, option) for offer in offers for option in offer.options]
        if can_xcard(post):
            effect = _("The post is hidden. Nobody learns who asked.")
            found.append(
                schemas.Option.aside(f"xcard:{post.number}", Verb.XCARD, _("X-card"), effect)
            )
        return found

    def _questions(self) -> list[schemas.Question]:
        film, view = self.film, self._view
        due = {(d.kind, d.about): d.deadline for d in film.debts if d.member == view.member}
        return [
            schemas.Question(
                kind=each.wait.kind,
                question=each.question,
                silence=each.silence,
                deadline=due.get((each.wait.kind, each.wait.about)),
                options=[
                    options.id_of(option.move)
                    for offer in sorted(each.offers, key=lambda offer: offer.verb in COSTLY)
                    if offer.verb is not Verb.QUIT
                    for option in offer.options
                ],
            )
            for each in ([] if film.status is Status.PAUSED else view.questions)
        ]

    def _options(self, answers: set[str]) -> list[schemas.Option]:
        found = [
            _option(offer, option, options.id_of(option.move) in answers)
            for offer in self._view.offers
            for option in offer.options
        ]
        found += ahead.on_offer(self._view.ahead, self.film, self.game.state, self._seat.number)
        if self._can_undo():
            effect = _("Your last message is taken back, and its words are held for you.")
            found.append(schemas.Option.aside("undo", Verb.UNDO, _("Undo"), effect))
        return sorted(found, key=lambda each: (not each.answers, COSTLY.get(each.verb, 0)))

    def _can_undo(self) -> bool:
        game, first = self.game, last_message(self.game, self._seat)
        # As on the page, a message that lies further back is not looked at.
        if first is None or game.posts.filter(event__number__gte=first).count() > PAGE:
            return False
        since = game.events.filter(number__range=(first, game.last_event)).order_by("number")
        return undoable(game, self._seat, list(since)) is not None

    def _conflict(self) -> schemas.Conflict | None:
        if not (standoff := self.film.standoff):
            return None
        challenger, challenged = map(_camp, standoff.camps)
        return schemas.Conflict(
            sealed=standoff.sealed,
            challenger=challenger,
            challenged=challenged,
            tie_chance=standoff.tie_chance,
        )


def status_of(film: Film) -> schemas.FilmStatus:
    return "cancelled" if film.cancelled else film.status.value


def _option(offer: Offer, option: Option, answers: bool = False) -> schemas.Option:
    effect = join(offer.effect, option.consequence, between=" ")
    if offer.verb is Verb.QUIT:
        # Only pages and mail ask once more.
        effect = _("You leave this film for good, at once.")
    return schemas.Option(
        id=options.id_of(option.move),
        verb=offer.verb,
        label=option.label,
        effect=effect,
        needs_text=offer.needs_text,
        takes_text=options.takes_text(option.move),
        also_takes=schemas.FURTHER_FIELDS.get(options.id_of(option.move), []),
        answers=answers,
    )


def _camp(camp: Camp) -> schemas.Camp:
    rollers = [
        schemas.Roller(seat=each.member.seat, supporters=[one.seat for one in each.supporters])
        for each in camp.rollers
    ]
    return schemas.Camp(name=camp.name, rollers=rollers, chance=camp.chance)


def _held(draft: Draft) -> schemas.Held:
    text = "\n".join(map(_unescaped, draft.text.split("\n")))
    fields = options.fields_of(draft)
    title = fields.title or fields.name
    return schemas.Held(id=draft.pk, title=title, text=text, option=draft.option, why=draft.why)


def _unescaped(line: str) -> str:
    """Returns a line as it was before `as_message`, since a move's text needs no escapes."""
    plain = line.replace("\\/", "/", 1)
    return plain if plain != line and commands_in(plain) else line
