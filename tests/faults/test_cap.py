import time
from datetime import timedelta

from tests.e2e.production import Production
from tests.e2e.site import until
from tests.faults.audit import audit
from tests.faults.film import Film
from tests.mails import owes, reply_to, text_of
from tests.relays import GMAIL_CAP, Provider

PACE = 10


def test_a_film_waits_out_a_providers_cap_and_loses_nothing(tmp_path):
    with Provider() as relay, Production(tmp_path, EMAIL_URL=relay.url) as site:
        film = Film.begun(site, relay, PACE)
        relay.refuse("DATA", GMAIL_CAP)
        framing = film.players[0].write()
        film.send(
            reply_to(film.question(1, "frame"), f"/frame\n{framing}\n/challenge 2\nThe keys.")
        )
        film.play_until(lambda: site.status("/monitor") == 503, "the alarm")
        before, sessions = len(relay.mails), relay.sessions
        time.sleep(2 * PACE)
        doctor = site.manage("doctor")
        assert (doctor.returncode, "5.4.5" in doctor.stdout) == (1, True)
        assert site.export(film.slug)["waits"] == [
            {"seat": 2, "kind": "answer", "deadline": None},
            {"seat": 3, "kind": "side", "deadline": None},
        ]
        assert relay.sessions - sessions <= 7

        relay.relent()
        until(lambda: len(relay.mails) >= before + 3, "the letters")
        letters = relay.mails[before : before + 3]
        # The questions come first, in either order.
        letters[:2] = sorted(letters[:2], key=lambda mail: sorted(owes(mail)))
        assert [owes(mail) for mail in letters] == [{"answer"}, {"side"}, set()]
        assert all(framing in " ".join(text_of(mail).split()) for mail in letters[:2])
        assert until(lambda: film.deadline("answer"), "its clock") >= letters[
            0
        ].arrived + timedelta(seconds=PACE)
        film.send(reply_to(letters[0], "/pause"))
        assert audit(film) == []
        assert site.status("/monitor") == 200
    assert "Traceback" not in site.output
