"""The JSON export. docs/exports.md lists its fields, and none may ever be renamed."""

import json
from typing import Any

from games.audience.cutting import Words, in_force
from games.audience.film import Film
from games.audience.thread import Shown, all_events_of, shown
from games.models import Cut, Event, Game
from games.rules import events as e
from games.rules import storage

FORMAT = 1


def as_json(game: Game) -> bytes:
    film = Film(game)
    rows = [(row, row.load()) for row in all_events_of(game)]
    data = {
        "format": FORMAT,
        "slug": film.slug,
        "title": film.title,
        "status": "cancelled" if film.cancelled else film.status,
        "setting": film.setting,
        "opening": film.opening,
        "blurb": film.blurb,
        "pace_seconds": round(game.pace.total_seconds()),
        "public": game.public,
        "content_notes": game.content_notes,
        "sample": game.sample,
        "house_rules": storage.dump(film.house_rules),
        "board": {
            "zombies": film.zombies,
            "start": film.board.start,
            "escape": film.board.escape,
            "marker": film.marker,
            "captions": [film.caption(space) for space in range(film.board.escape)],
        },
        "dice": {"commitment": film.commitment, "seed": film.seed},
        "seats": [
            {
                "seat": member.seat,
                "colour": member.colour,
                "character": member.character,
                "player": member.player,
                "cards": member.cards,
                "space": member.space,
                "fate": member.fate,
                "away": member.away,
            }
            for member in film.members
        ],
        "waits": [
            {
                "seat": debt.member.seat,
                "kind": debt.kind,
                "deadline": debt.deadline.isoformat() if debt.deadline else None,
            }
            for debt in film.debts
        ],
        "rolls": [_roll(event) for _, event in rows if isinstance(event, e.Rolled)],
        "posts": [_post(shown(film, row.post), row) for row, _ in rows if row.post],
        "cuts": [_cut(cut) for cut in in_force(game)],
        "events": [
            {"number": row.number, "kind": row.kind, "at": row.at.isoformat(), "data": _data(row)}
            for row, event in rows
            if not _is_private(event)
        ],
    }
    return json.dumps(data, ensure_ascii=False, indent=1).encode() + b"\n"


def _is_private(event: e.Event) -> bool:
    return isinstance(event, e.PRIVATE) or (isinstance(event, e.SideChosen) and event.sealed)


def _data(row: Event) -> dict[str, Any]:
    """Returns an event's fields, without an undo's whole state, which has private parts."""
    return {name: value for name, value in row.data.items() if name != "restored"}


def _roll(roll: e.Rolled) -> dict[str, Any]:
    return {"number": roll.number, "winner": roll.winner or "tie", "dice": storage.dump(roll.dice)}


def _cut(cut: Cut) -> dict[str, Any]:
    return {
        "post": cut.post.number,
        "kind": cut.kind,
        "by": cut.by.number or None,
        "words": Words(cut.post.html).quoted(cut.words),
        "title": cut.title,
    }


def _post(post: Shown, row: Event) -> dict[str, Any]:
    return {
        "number": post.number,
        "seat": post.seat,
        "kind": post.kind,
        "status": post.status,
        "automatic": post.is_gap,
        "title": post.title,
        "text": post.text,
        "player": post.player,
        "overruled_by": post.overruled_by,
        "at": row.at.isoformat(),
    }
