"""Ready premises in a real browser."""

from games.box.premises import premises

FERRY, RADIO = premises("en")["ferry"], premises("en")["radio"]
PHONE = {"width": 360, "height": 740}


def test_a_premise_fills_the_form_and_spares_the_hosts_own_words(guest):
    host = guest("premise@example.com", viewport=PHONE).sign_in("/films/new/")
    page = host.page

    def pitch():
        return [page.input_value(f"[name={part}]") for part in ("title", "setting", "opening")]

    page.get_by_label(FERRY.title).check()
    assert pitch() == [FERRY.title, FERRY.setting, FERRY.opening]
    page.fill("[name=title]", "Sea Legs")
    page.fill("[name=setting]", f"{FERRY.setting} And a circus.")
    page.get_by_label(RADIO.title).check()
    assert pitch() == ["Sea Legs", f"{FERRY.setting} And a circus.", FERRY.opening]
    host.sees("What you wrote yourself has stayed")
    host.audit()
    page.fill("[name=setting]", "")
    page.get_by_label("None: I will write my own").check()
    assert pitch() == ["Sea Legs", "", ""]

    page.get_by_label(RADIO.title).check()
    page.fill("[name=opening]", "")
    page.fill("[name=addresses]", "a@example.com b@example.com")
    host.press("Set up the film")
    host.sees(RADIO.setting)
    assert RADIO.opening[:20] not in page.inner_text("main").replace("’", "'")
