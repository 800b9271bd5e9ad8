"""The routes of a player's own films, but for their moves."""

from django.utils.translation import gettext as _
from ninja import P, QueryEx, Router

from games.api import schemas
from games.api.access import Authorized, seat_in
from games.api.new_film import new_film
from games.api.refusals import ApiCode, malformed
from games.api.schemas import refusals
from games.api.seat import Sight, status_of
from games.audience import feed
from games.audience.my_films import NEVER, Listing, films_of
from games.audience.thread import Entry, shown
from games.door.problem import Problem
from games.models import Game
from games.rules import events as e
from games.rules import storage

router = Router(tags=["Films"])
router.post(
    "/films",
    response={201: schemas.Created, **refusals(400, 401, 403, 413, 422, 429)},
    summary="Start a film",
)(new_film)


@router.get("/films", response={200: schemas.Films, **refusals(401)}, summary="My films")
def my_films(request: Authorized) -> schemas.Films:
    """Lists every film in which you have a seat, also those that you are only invited to."""
    mine = films_of(request.auth)
    practice = set(request.auth.seats.filter(game__practice=True).values_list("game__slug"))
    # Not by their last move, which may have been a private one.
    groups = (mine.waiting, mine.running, mine.shelved, mine.finished)
    listed = (one for group in groups for one in sorted(group, key=lambda x: (x.due, x.film.slug)))
    return schemas.Films(
        films=[_in_brief(each) for each in listed if (each.film.slug,) not in practice]
    )


@router.get(
    "/films/{slug:slug}", response={200: schemas.Film, **refusals(401, 404)}, summary="A film"
)
def film(request: Authorized, slug: str) -> schemas.Film:
    """Shows a film as your seat sees it, with the moves that you can make."""
    return Sight(seat_in(request.auth, slug)).whole(request.read_only)


@router.get(
    "/films/{slug:slug}/events",
    response={200: schemas.Events, **refusals(400, 401, 404, 422)},
    summary="What has happened",
)
def events(
    request: Authorized,
    slug: str,
    after: QueryEx[str, P(description="A `cursor`. Without one, the film's beginning.")] = "",
    limit: QueryEx[int, P(ge=1, le=200)] = 50,
) -> schemas.Events:
    """Lists the film's posts as they stand now, and captions for what happened between them."""
    # With a misnamed cursor, a program would get the whole film again at every look.
    if request.GET.keys() - {"after", "limit"}:
        raise malformed(_("Its only parameters are “after” and “limit”"))
    sight = Sight(seat_in(request.auth, slug))
    start = feed.event_at(sight.game, after) if after else 0
    if start is None:
        raise Problem(_("That is no cursor of this film. Without one, you get its beginning."))
    stretch = feed.stretch_after(sight.game, sight.film, start, limit)
    found = [_event(sight.game, entry) for entry in stretch.entries]
    cursor = found[-1].cursor if found else after
    return schemas.Events(events=found, cursor=cursor, more=stretch.goes_on)


@router.get(
    "/films/{slug:slug}/posts/{int:number}",
    response={200: schemas.PostWithOptions, **refusals(401, 404)},
    summary="A post",
)
def post(request: Authorized, slug: str, number: int) -> schemas.PostWithOptions:
    """Shows a post as it stands now, with the moves about it, such as the X-card."""
    sight = Sight(seat_in(request.auth, slug))
    row = sight.game.posts.select_related("seat__player").filter(number=number).first()
    if row is None:
        problem = _("There is no post {number}.").format(number=number)
        raise Problem(problem, code=ApiCode.NOT_FOUND)
    seen = shown(sight.film, row)
    options = sight.options_on(seen, own=row.seat.player_id == request.auth.pk)
    return schemas.PostWithOptions(**dict(schemas.Post.from_orm(seen)), options=options)


def _in_brief(listing: Listing) -> schemas.FilmInBrief:
    return schemas.FilmInBrief(
        slug=listing.film.slug,
        title=listing.film.title,
        url=listing.film.url,
        status=status_of(listing.film),
        seat=listing.me.seat,
        your_move=bool(listing.owed),
        deadline=None if listing.due == NEVER else listing.due,
    )


def _event(game: Game, entry: Entry) -> schemas.Event:
    return schemas.Event(
        cursor=feed.cursor_of(game, entry.number),
        kind=storage.event_name(type(entry.event)),
        at=entry.at,
        caption=entry.caption,
        post=schemas.Post.from_orm(entry.post) if entry.post else None,
        dice=[
            schemas.Die(
                seat=die.owner.seat, rolled_by=die.roller.seat, side=die.side, value=die.value
            )
            for die in entry.dice
        ],
        about_posts=_about_posts(entry.event),
    )


def _about_posts(event: e.Event) -> list[int]:
    match event:
        case e.Undone() | e.FramingRefused():
            return list(event.posts)
        case e.GapFilled() | e.Objected() | e.Vetoed() | e.Rewritten():
            return [event.post]
        case e.PostStruck() | e.PostWithdrawn() | e.TakenBack():
            return [event.post]
    return []
