"""The routes of a film that is really listed, walked by those who have no seat in it."""

import re
from urllib.parse import quote

import pytest

from games.actions import table_alerts
from games.models import SeatRequest
from games.views import tables_urls
from tests.cast import PROSE
from tests.tables.strangers import Person, is_listed
from tests.views.test_privacy import everything, routes
from tests.views.visitor import Visitor


@pytest.mark.parametrize("who", ["signed out", "stranger", "asker"])
def test_a_listing_gives_away_nothing_else_and_no_get_changes_anything(four, sam, who):
    four.now(4, "/quit yes")
    four.now(1, "/list 1\n/ooc Our own joke")
    for seat in (2, 3):
        four.now(seat, "/list yes")
    four.now(2, "/remove Cleo")
    sam.ask(four, "A line for the host")
    assert is_listed(four)
    game = four.game
    client = {"signed out": Visitor(None), "stranger": Person.called("Tia"), "asker": sam}[
        who
    ].client
    token = table_alerts.stop_url(sam.player).split("/")[-3]
    values = {"slug": game.slug, "code": game.listing.code, "number": 5, "token": token}
    secrets = [PROSE, "A regular", "own joke", "Ruth", "Ben", "Cleo", "@example", game.join_token]
    secrets += ["A line for the host"] * (who != "asker")
    form = {"request": SeatRequest.objects.get().pk, "row": four.seat(2).pk}
    before = everything()
    for route in routes(tables_urls.urlpatterns):
        url = re.sub(r"<\w+:(\w+)>", lambda name: str(values[name[1]]), route)
        responses = [client.get(url, form | {"do": do, "line": "Hi"}) for do in ("ask", "start")]
        if url.startswith("/films/"):
            moves = ("admit", "unlist", "block", f"remove:{four.seat(3).pk}")
            responses += [client.post(url, form | {"do": do}) for do in moves]
        for response in responses:
            # Without the random tokens, which now and then spell a short name.
            html = re.sub(r'(name="csrfmiddlewaretoken" value|data-token)="\w+"', "", response.text)
            html = html.replace(token, "").replace(quote(token), "")
            assert not [secret for secret in secrets if secret in html], url
            if game.slug in url:
                assert response.status_code == (302 if who == "signed out" else 404), url
            else:
                assert game.slug not in html, url
    assert everything() == before
