import pytest

from tests.mailroom.reading.clients import both, html, plain, wrapped
from zombiecinema.mailroom.reading import read

PROSE = (
    "We carried the stretcher down four flights in the dark. Nobody spoke. Otto counted the steps "
    "under his breath, and at every landing Mara stopped to listen for the thing that had been "
    "following us since the pharmacy. It kept its distance."
)


@pytest.mark.parametrize("width", [64, 70, 72, 76, 78])
def test_hard_wrapped_lines_are_paragraphs_again(width):
    text = f"/frame The stairwell\n{PROSE}\n\n> {PROSE[:55]}\n\n{PROSE}\nThen the lights came on."
    assert read(plain(wrapped(text, width))).text.startswith(text[:-25])


@pytest.mark.parametrize(
    "lines",
    [
        "The moon is up\nthe dead are too\nand I am out of shells",
        '"I told you that the east stairs were never going to hold all of us."\n"You did."',
        "Looks: tall, stooped, always in the same grey cardigan with no buttons\nFear: dogs",
        "- a torch with about an hour of battery left in it, if we are lucky\n- rope",
        "I put my shoulder to the door and push until something gives, and then\n/accept",
        "I put my shoulder to the door and push until something gives, and then\n**/accept**",
        "```\nthe terminal prints one long line that only just fits on its screen\nand more\n```",
    ],
)
def test_deliberate_lines_stay_lines_beside_wrapped_prose(lines):
    assert read(plain(f"{wrapped(PROSE)}\n\n{lines}")).text == f"{PROSE}\n\n{lines}"


def test_nothing_is_joined_for_a_client_that_does_not_wrap():
    text = f"{PROSE}\n\n{wrapped(PROSE)}"
    assert read(plain(text)).text == text


def test_flowed_text_is_unwrapped_but_a_command_keeps_its_line():
    reply = plain("I run \nand run \n/accept\n From here\non", "; format=flowed")
    assert read(reply).text == "I run and run\n/accept\nFrom here\non"


def test_delsp_joins_a_word_that_was_split():
    assert read(plain("ambu \nlance", "; format=flowed; delsp=yes")).text == "ambulance"


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("I <b>do </b>not <i>care</i>", "I **do** not *care*"),
        ("<b>one<br>two</b><b> three</b>", "**one**\n**two three**"),
        ('<span style="font-weight: 700">/accept</span>', "**/accept**"),
        ('<b style="font-weight:normal">pasted</b>', "pasted"),
        ("<p>one\ntwo</p><p>three</p>", "one two\n\nthree"),
        ("<div>one<br></div><div><br></div><div>two</div>", "one\n\ntwo"),
        (
            "x<ul><li>a<ol><li>b<li>c</ol></li><li><p>d</p></ul>y",
            "x\n\n- a\n    1. b\n    2. c\n- d\n\ny",
        ),
        ("<blockquote><p>a</p><p>b</p></blockquote>c", "> a\n>\n> b\n\nc"),
        ('<blockquote class="gmail_quote">a sign</blockquote>', "> a sign"),
        ('<a href="https://example.com/a (b)">map</a>', "[map](https://example.com/a%20%28b%29)"),
        ('<a href="https://example.com/">example.com</a>', "example.com"),
        ('<a href="javascript:go()">here</a>', "here"),
        ("<h2>Dawn</h2>a<hr>b", "## Dawn\n\na\n\n---\n\nb"),
        ("&nbsp;/ally&nbsp;Mara *now* a_b 1 &lt; 2", "/ally Mara *now* a_b 1 < 2"),
        ("<title>t</title><style>p{}</style><!-- c -->a <ann@example.com>", "a <ann@example.com>"),
        ('<div style="display:none">unseen</div>a <img alt="🧟"><img alt="logo">', "a 🧟"),
        ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a b\nc"),
        ("a<pre>b\n  c</pre>", "a\n\nb\n  c"),
        ("<style>never closed, and 1 <2", "never closed, and 1 <2"),
    ],
)
def test_html_becomes_markdown(markup, markdown):
    assert read(html(markup)).text == markdown


def test_html_is_preferred_because_it_tells_bold_from_italic():
    assert read(both("*No*, I said", "<b>No</b>, I said")).text == "**No**, I said"
