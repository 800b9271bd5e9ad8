from django.utils import timezone

from games.models import Desk, Event, Seat, Wait
from zombiecinema.selects import Select


def fields(row):
    named = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (type(value), value) for name, value in named.items()}


def test_rows_and_their_relations_are_as_the_orm_reads_them(scene, django_assert_num_queries):
    Desk.objects.create(seat=scene.seat(2), typed={"text": "Half a thought"})
    query = Select(Wait, "game", "seat", "seat__player", "seat__desk")
    with django_assert_num_queries(1):
        ours = query.where("seat.number = %s AND wait.deadline > %s", 2, timezone.now())[0]
        found = [ours, ours.game, ours.seat, ours.seat.player, ours.seat.desk]
    orms = Wait.objects.get(seat__number=2)
    expected = [orms, orms.game, orms.seat, orms.seat.player, orms.seat.desk]
    assert list(map(fields, found)) == list(map(fields, expected))


def test_an_empty_relation_costs_no_query_and_a_field_left_out_is_read_on_demand(
    scene, django_assert_num_queries
):
    with django_assert_num_queries(1):
        assert Select(Event, "post", "post__seat").first("event.number = 1").post is None
    with django_assert_num_queries(1):
        assert Select(Seat, "desk").first("seat.number = 2").desk.typed == {}
    seat = Select(Seat, seat=["colour"]).first("seat.number = 2")
    assert (seat.get_deferred_fields() >= {"character"}, seat.character) == (True, "Bob")
