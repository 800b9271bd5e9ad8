from games.actions.drafts import MOST_HELD, keep
from games.language.length import LONGEST_MESSAGE
from games.models import Draft


def test_only_the_beginning_of_a_message_far_over_a_limit_is_held(scene):
    posts, seat = scene.posts, scene.seat(2)
    for text, limit, longest in [
        ("/ooc a\n" * 20_000, "40 commands", 2000),
        ("The rain. " * 20_000, "100000 characters", LONGEST_MESSAGE),
    ]:
        receipt = " ".join(scene.reply(2, text).split())
        assert limit in receipt
        assert "Only the beginning" in receipt
        held = seat.drafts.latest("pk")
        assert text.split()[:50] == held.text.split()[:50]
        assert len(held.text) <= longest
        assert len(held.excerpt) < 5000
    assert scene.posts == posts

    for number in range(MOST_HELD):
        keep(seat, f"Thought {number}", Draft.Code.PUT_ASIDE)
    assert {draft.text[:7] for draft in seat.drafts.all()} == {"Thought"}
    assert seat.drafts.count() == MOST_HELD
    assert "deletes the oldest" in " ".join(scene.reply(2, "/frmae\nA thought").split())
