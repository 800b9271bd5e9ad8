import pytest

from games.actions.erasure import delete_account
from games.models import Comment, Report
from tests.accounts.test_own_data import tables_that_hold
from tests.moderation.conftest import Moderator
from tests.readers.conftest import ANN, comment, texts_to
from tests.views.visitor import Visitor, visit
from zombiecinema.accounts.models import Player


def outside(table, path=""):
    return Visitor(None, table.game.public_path).open(path)


def test_a_comment_is_rendered_safely_and_can_be_answered_edited_and_deleted(public, ann):
    assert "Sign in to comment" in outside(public)
    text = "*Great* <script>alert(1)</script> [x](javascript:alert(1)) me@example.org"
    form = ann.open()
    for _double_click in range(2):
        form.press("Post the comment", text=text, name="<b>Ann</b>")
    page = outside(public)
    assert ("<em>Great</em>" in page.html, "<b>Ann</b>" in page) == (True, True)
    assert not [bad for bad in ("<script>al", 'href="java', "me@ex", ANN) if bad in page.html]
    bob = Visitor(public.player(2), ann.home)
    bob.open("comments/new/?answers=1").press("Post the comment", text="Thanks!")
    assert "A player Plays in this film #2" in outside(public)
    assert "in answer to #1" in outside(public, "comments/")
    assert bob.open("comments/1/edit/").response.status_code == 404
    ann.open("comments/1/edit/").press("Save", text="Splendid")
    assert "edited Splendid" in outside(public)
    assert "Splendid" not in outside(public, "download.md").html
    ann.press("Delete it for good")
    assert "Its author deleted this comment" in outside(public)
    assert (tables_that_hold("Splendid"), Comment.objects.count()) == (set(), 2)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"text": " \0\n"}, "no text"),
        ({"text": "Long. " * 700}, "4000 characters"),
        ({"text": "Fine", "name": ANN}, "no address"),
    ],
)
def test_a_bad_comment_comes_back_with_its_words(ann, fields, why):
    page = ann.open().press("Post the comment", **fields)
    assert (why in page, page.typed, Comment.objects.count()) == (True, fields["text"], 0)


def test_comments_are_limited_and_paged(public, ann):
    form = ann.open("comments/new/")
    pages = [form.press("Post the comment", text=f"Remark {n}.") for n in range(1, 32)]
    assert (pages[-1].response.status_code, pages[-1].typed) == (429, "Remark 31.")
    for path, first, last in [("", 11, 30), ("comments/", 1, 20), ("comments/?comment=99", 21, 30)]:
        page = outside(public, path)
        assert [n for n in range(1, 32) if f"Remark {n}." in page] == list(range(first, last + 1))


def test_a_comment_outlives_the_sign_in(public, ann):
    form = ann.open()
    ann.client.logout()
    assert "your form will be there" in form.press("Post the comment", text="Kept words")
    ann.client.force_login(Player.objects.get(email=ANN))
    assert ann.open("comments/new/").typed == "Kept words"


def test_the_table_removes_comments_and_turns_them_off_on_the_web_and_by_mail(public, ann):
    comment(ann, "Rude words")
    form, ruth = ann.open(), Visitor(public.player(1), ann.home)
    stranger = Visitor(Player.objects.at("x@example.org"), ann.home).open()
    assert stranger.post(f"{ann.home}comments/1/remove/", do="remove").response.status_code == 404
    ruth.press("Remove")
    assert ("Rude" in outside(public), "Rude" in ann.open(), "Rude" in ruth.open()) == (
        False,
        False,
        True,
    )
    ruth.press("Put it back")
    assert "Rude" in outside(public)
    assert "no comment 7" in public.reply(2, "/comments remove 7")
    assert "Comment 1 is removed" in public.reply(2, "/Kommentare entfernen #1.")
    assert "Rude" not in outside(public)
    visit(public, 1).open("readers/").press("Turn comments off")
    refused = form.press("Post the comment", text="More")
    assert ("takes no comments" in refused, refused.typed) == (True, "More")
    assert "takes no comments" in outside(public)
    public.reply(3, "/comments on")
    assert "More" in form.press("Post the comment", text="More")


def test_a_comment_is_reported_hidden_and_brought_back(public, ann):
    comment(ann, "Buy pills")
    outside(public, "report/?comment=1").post(f"{ann.home}report/?comment=1", text="Spam")
    moderator = Moderator(Player.objects.create(email="mod@example.com", is_moderator=True))
    assert "Comment 1 Buy pills" in moderator.open("/admin/reports/")
    moderator.do("reports", "hide", Report.objects.get())
    ruth = Visitor(public.player(1), ann.home).open()
    ruth = ruth.post(f"{ann.home}comments/1/remove/", do="restore")
    assert ("pills" in outside(public), "pills" in ruth) == (False, False)
    assert "has hidden your comment 1" in texts_to(ANN)[0]
    moderator.do("comments", "restore", Comment.objects.get())
    assert "pills" in outside(public)


def test_a_readers_data_is_in_the_download_and_goes_with_the_account(public, ann):
    comment(ann, "Unforgettable")
    ann.press("Applaud")
    ann.press("Follow this film")
    data = ann.client.get("/accounts/data/").json()
    assert [each["text"] for each in data["comments"]] == ["Unforgettable"]
    assert [each["film"] for each in data["applause"] + data["following"]] == [public.game.slug] * 2
    assert "1 reader has applauded" in outside(public)
    delete_account(Player.objects.get(email=ANN))
    assert tables_that_hold("Unforgettable") | tables_that_hold("Ann Reader") == set()
    assert ("applauded" in outside(public), public.game.followings.count()) == (False, 0)


def test_a_film_that_is_private_again_has_no_readers(public, ann):
    form = comment(ann, "Lovely")
    public.reply(2, "/public no")
    assert ann.open("comments/").response.status_code == 404
    for label in ("Post the comment", "Applaud", "Follow this film"):
        assert form.press(label, text="Again").response.status_code == 404
    assert "Lovely" in Visitor(public.player(1), ann.home).open("comments/")


def test_readers_cost_a_signed_out_page_no_query_and_no_cookie(
    public, ann, client, django_assert_num_queries
):
    comment(ann, "Lovely")
    first = client.get(ann.home)
    with django_assert_num_queries(1):
        again = client.get(ann.home, headers={"If-None-Match": first["ETag"]})
    assert (again.status_code, list(first.cookies)) == (304, [])
    ann.press("Applaud")
    assert client.get(ann.home, headers={"If-None-Match": first["ETag"]}).status_code == 200


def test_no_signature_makes_a_reader_pass_for_a_player(public, ann):
    assert "shows that you play" not in ann.open()
    comment(ann, "I meant to die.", name="Ruth Okafor")
    bob = Visitor(public.player(2), ann.home)
    assert "shows that you play" in bob.open()
    comment(bob, "No, you did not.", name="Bob")
    for path in ("", "comments/"):
        page = outside(public, path)
        assert "Ruth Okafor Reader #1" in page
        assert "Bob Plays in this film #2" in page
    public.wait(1)
    digest = texts_to(public.addresses[2])[-1]
    assert "Comment 1, from a reader, signed “Ruth Okafor”:" in digest
    assert "Comment 2, from a player at your table, signed “Bob”:" in digest
