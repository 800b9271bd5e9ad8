from tests.e2e import newcomers
from tests.e2e.players import play_to_the_end
from tests.e2e.site import SEED, Relay, Site


def test_four_newcomers_play_a_film_without_a_slash_and_its_book_is_only_their_story(tmp_path):
    players, addresses = newcomers.table()
    with Relay() as relay, Site(tmp_path, EMAIL_URL=relay.url) as site:
        slug = site.newgame(*addresses, flags=["--board", "short"], seed=SEED)
        site.sql("UPDATE accounts_player SET language = 'de' WHERE email = %s", addresses[2])
        play_to_the_end(site, relay, players, patience=240)
        film = site.export(slug)
        book = site.manage("export", slug, "--format", "md").stdout

    assert not any("/" in text for player in players for text in player.sent)
    assert (film["status"], bool(film["rolls"])) == ("finished", True)
    names = [seat["character"] for seat in film["seats"]]
    assert names == ["Ruth Okafor", "Dev Patel", "Klaus Wendt", "Marta Kowalczyk"]

    story = [post for post in film["posts"] if post["kind"] not in ("ooc", "challenge")]
    written = [text for player in players for text in player.written]
    assert sorted(post["text"] for post in story) == sorted(written)
    assert all(line in book for text in written for line in text.splitlines())
    everything = "\n".join(post["text"] for post in film["posts"])
    assert not [x for x in ("iPhone", "Gruß", "Northgate", "confidential") if x in everything]
    assert all(excuse in everything and excuse not in book for excuse in players[3].excuses)
