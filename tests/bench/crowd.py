"""Many live films, as copies of one that was played. Import it once Django is set up."""

from copy import copy
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import OuterRef
from django.utils import timezone

from games.models import Game, Notice, Post, Seat, Vocabulary
from games.models.film import new_token
from zombiecinema.mailroom.keys import new_key


@transaction.atomic
def multiply(game_id, count):
    """Each copy has players, posts, events, clocks and letters of its own, and news to send."""
    game = Game.objects.get(pk=game_id)
    tags = [new_key()[:12] for _ in range(count)]
    # For each copied row, its copies' ids.
    ids = {}

    def clone(rows, **own):
        rows = list(rows)
        copies = [copy(row) for row in rows for _ in tags]
        for number, row in enumerate(copies):
            row.pk, nth = None, number % count
            for field in row._meta.concrete_fields:
                if field.is_relation:
                    others = ids.get((field.related_model, getattr(row, field.attname)))
                    setattr(row, field.attname, others and others[nth])
            for name, make in own.items():
                setattr(row, name, make(getattr(row, name), tags[nth]))
        if rows:
            type(rows[0]).objects.bulk_create(copies, batch_size=500)
        for number, row in enumerate(rows):
            ids[type(row), row.pk] = [c.pk for c in copies[number * count : (number + 1) * count]]

    seats = game.seated()
    clone([game], slug=lambda old, tag: f"{old}-{tag}", join_token=lambda *_: new_token())
    clone([seat.player for seat in seats], email=lambda old, tag: f"{tag}-{old}")
    clone(seats)
    clone(game.posts.all())
    sheets = Post.objects.filter(game=OuterRef("game"), seat=OuterRef("pk"), kind="character")
    Seat.objects.filter(sheet=None).update(sheet=sheets.values("pk")[:1])
    words = Vocabulary.objects.values("story", "latest_story").get(game=game)
    Vocabulary.objects.bulk_create((Vocabulary(pk, **words) for pk in ids[Game, game.pk]), 500)
    clone(game.events.all())
    clone([letter for seat in seats for letter in seat.letters.all()], key=lambda *_: new_key())
    clone(game.waits.all())
    later = timezone.now() + timedelta(hours=6)
    last_seats = ids[type(seats[-1]), seats[-1].pk]
    Notice.objects.bulk_create(Notice(seat_id=pk, kind="news", due_at=later) for pk in last_seats)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # As autovacuum would within a minute.
            cursor.execute("ANALYZE")
