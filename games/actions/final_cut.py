"""Changes to a film's book, under the film's lock. Posts and events stay as they are."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.actions import notices, publishing, trims
from games.actions.indexing import index_film
from games.actions.record import locked
from games.audience import cutting
from games.audience.cutting import Rights, Words
from games.audience.cutting_room import is_authors
from games.audience.film import Film
from games.audience.litter import litter_in
from games.audience.masking import ADDRESS
from games.audience.phones import phones_in
from games.audience.thread import STANDS
from games.door import final_cut as f
from games.door.intents import FinalCut
from games.door.problem import Code, Problem
from games.language.asides import split_off
from games.language.restoring import not_about_publishing
from games.lexicon.text import normalise, one_line
from games.lexicon.verbs import Verb, spell
from games.models import Cut, Game, Notice, Post, Seat
from games.models.film import LONGEST_TITLE
from games.models.posts import LONGEST_POST
from games.rules.state import Kind, Status
from zombiecinema.mailroom import keys

LONGEST_BLURB = 600
# The authors' mail waits this long after the latest cut, so that one mail lists them all.
QUIET_FOR = timedelta(hours=1)
# Likewise for the editor's mail about what was restored.
RESTORING_FOR = timedelta(minutes=10)


def change(seat: Seat, intent: FinalCut) -> list[str]:
    """Makes one change, or raises why not. Returns what it did, and then any warnings."""
    with locked(seat.game_id) as game:
        return carry_out(game, seat, [intent])


def carry_out(game: Game, seat: Seat, intents: Iterable[FinalCut]) -> list[str]:
    """Does what `change` does, for a caller that holds the lock."""
    cutter = Cutter(game, game.seats.get(pk=seat.pk))
    said = [line for intent in intents for line in cutter.do(intent)]
    index_film(game)
    game.edited()
    publishing.reconsider(game, seat)
    return said


class Cutter:
    def __init__(self, game: Game, seat: Seat) -> None:
        self.game, self.seat, self.rights = game, seat, Rights.of(game, seat)

    def do(self, intent: FinalCut) -> list[str]:
        match intent:
            case f.Drop(number):
                return [self._drop(self._to_cut(number))]
            case f.Trim() | f.TrimQuoted() | f.TrimTo():
                return [self._trim(self._to_cut(intent.post), intent)]
            case f.Restore(number, cut):
                return self._restore(self._post(number), cut)
            case f.TitleScene(number, title):
                return [self._title(number, one_line(_clean(title)))]
            case f.WriteBlurb(text):
                return [self._blurb(_clean(text))]
            case f.NameEditor(number):
                return [self._name_editor(number)]
            case f.TellAuthors():
                self._require(self.rights.edits)
                self._tell_authors(timedelta())
                return [_("The authors get their list of the cuts now.")]
            case f.ListLitter():
                return self._litter()
            case f.AskWhichCut():
                return [self._ask_which(), not_about_publishing()]
            case f.LeaveCuts():
                return [_("The cuts stand."), not_about_publishing()]
        raise TypeError(f"{intent!r} is no part of the final cut")

    def _drop(self, post: Post) -> str:
        if not post.cuts.filter(kind=Cut.Kind.DROP, restored=False).exists():
            self._respect(
                post, post.cuts.filter(restored=True).exclude(kind=Cut.Kind.TITLE).exists()
            )
            self._add(post, Cut(kind=Cut.Kind.DROP))
        return _("Post {post} is dropped from the story.").format(post=post.number)

    def _trim(self, post: Post, intent: f.Trim | f.TrimQuoted | f.TrimTo) -> str:
        words, cuts = Words(post.html), list(post.cuts.all())
        left = words.left_by([cut for cut in cuts if not cut.restored])
        if not isinstance(intent, f.TrimQuoted) and intent.revisions != post.revisions.count():
            problem = _("This post has changed since you began to edit it; open it afresh.")
            raise Problem(problem, code=Code.STALE)
        if isinstance(intent, f.Trim):
            places = sorted(set(intent.places).intersection(left))
        elif len(intent.words) > 2 * LONGEST_POST:
            raise Problem(_("That is longer than any post."), code=Code.TOO_LONG)
        else:
            find = trims.quoted if isinstance(intent, f.TrimQuoted) else trims.all_but
            places = find(words, left, intent.words)
        if not places:
            return _("Post {post} stays as it is.").format(post=post.number)
        if places == left:
            return self._drop(post)
        self._respect(post, any(cut.restored and set(cut.words) & set(places) for cut in cuts))
        self._add(post, Cut(kind=Cut.Kind.TRIM, words=places))
        line = _("Trimmed from post {post}: “{words}”")
        return line.format(post=post.number, words=words.quoted(places))

    def _restore(self, post: Post, pk: int | None) -> list[str]:
        own = self._is_own(post)
        self._require(own or self.rights.edits)
        cuts = [cut for cut in post.cuts.filter(restored=False) if pk in (None, cut.pk)]
        if not own and any(map(is_authors, cuts)):
            raise Problem(_("Its author made that cut, and only they can take it back."))
        phones = cutting.phones_shown(post)
        for cut in cuts:
            if own and not is_authors(cut) and post.status != Post.Status.GAP:
                editor = cutting.editor_of(self.game, cut)
                cut.restored, cut.mailed = True, editor in (None, self.seat)
                cut.save(update_fields=["restored", "mailed"])
                if editor and not cut.mailed:
                    notices.notify(editor, Notice.Kind.URGENT, timezone.now() + RESTORING_FOR)
            else:
                cut.delete()
        if self.game.finished_at and not cutting.has_news_for(self.game, post.seat):
            post.seat.notices.filter(kind=Notice.Kind.URGENT, due_at__gt=timezone.now()).delete()
        line = (
            _("The cut to post {post} is taken back.") if cuts else _("Post {post} stays as it is.")
        )
        return [line.format(post=post.number), *cutting.phone_warnings(post, phones)]

    def _ask_which(self) -> str:
        """Has the receipt list the cuts again, each with its button."""
        cuts = cutting.in_force(self.game).filter(post__seat__player=self.seat.player_id)
        if not (numbers := sorted({cut.post.number for cut in cuts})):
            return _("Nothing is cut from your posts.")
        cutting.by_others(self.game, self.seat).update(mailed=False)
        line = _("Which post do you want back? Reply with its number: {posts}.")
        return line.format(posts=get_text_list([str(each) for each in numbers], _("or")))

    def _title(self, number: int, title: str) -> str:
        self._require(self.rights.edits)
        post = self._post(number)
        if post.kind != Kind.FRAME:
            raise Problem(_("Post {post} does not open a scene.").format(post=number))
        if len(title) > LONGEST_TITLE:
            problem = _("A title can have {most} characters.").format(most=LONGEST_TITLE)
            raise Problem(problem, code=Code.TOO_LONG)
        if title != post.title:
            _require_no_contact(title)
        titles = post.cuts.filter(kind=Cut.Kind.TITLE)
        self._respect(post, titles.filter(restored=True).exists())
        if not titles.filter(title=title, restored=False).exists():
            titles.filter(restored=False).delete()
            is_dropped = post.cuts.filter(kind=Cut.Kind.DROP, restored=False).exists()
            if title and (title != post.title or is_dropped):
                self._add(post, Cut(kind=Cut.Kind.TITLE, title=title))
        if not title:
            return _("The scene has the title that its author gave it.")
        return _("The scene is titled “{title}”.").format(title=title)

    def _blurb(self, text: str) -> str:
        self._require(self.rights.edits)
        if len(text) > LONGEST_BLURB:
            problem = _("A blurb can have {most} characters.").format(most=LONGEST_BLURB)
            raise Problem(problem, code=Code.TOO_LONG)
        _require_no_contact(text)
        if text != self.game.blurb:
            self.game.edited(blurb=text)
            others = [seat.pk for seat in cutting.present(self.game) if seat != self.seat]
            self.game.seats.filter(pk__in=others).update(blurb_untold=True)
            self._tell_authors(QUIET_FOR)
        return _("The blurb is saved.") if text else _("The book has no blurb.")

    def _name_editor(self, number: int | None) -> str:
        self._require(self.rights.edits)
        if not self.rights.names_editor:
            raise Problem(_("Only the host can name an editor."))
        editor = next((s for s in cutting.present(self.game) if s.number == number), None)
        if number and not editor:
            raise Problem(_("That player is no longer at the table."))
        self.game.seats.update(is_editor=False)
        if editor in (None, self.seat):
            return _("You work on the final cut alone.")
        assert editor
        self.game.seats.filter(pk=editor.pk).update(is_editor=True)
        if not editor.is_editor:
            notices.notify(editor, Notice.Kind.URGENT, timezone.now())
        return _("{who} may work on the final cut.").format(
            who=Film(self.game).names[editor.number]
        )

    def _litter(self) -> list[str]:
        self._require(self.rights.edits or self.rights.cuts_own)
        author = None if self.rights.edits else self.seat.player_id
        lines = []
        for each in litter_in(self.game, Film(self.game), author):
            number, quote = each.post.number, f'"{each.quote}"'
            command = spell(Verb.TRIM, number, quote) if each.places else spell(Verb.DROP, number)
            if each.restored and not self._is_own(each.post):
                line = _("Post {post}: {words}. Its author restored it, so only they can trim it.")
                lines.append(f"{each.name}: {line.format(post=number, words=quote)}")
                continue
            lines.append(f"{each.name}: {command}" + f" ({quote})" * (not each.places))
        return lines or [_("We found no litter.")]

    def _add(self, post: Post, cut: Cut) -> None:
        cut.post, cut.by = post, self.seat
        cut.mailed = self._is_own(post) or post.status == Post.Status.GAP
        cut.save()
        if self.rights.edits:
            self._tell_authors(QUIET_FOR)

    def _tell_authors(self, delay: timedelta) -> None:
        now = timezone.now()
        cuts = cutting.in_force(self.game).filter(mailed=False)
        untold = Q(player__in=cuts.values("post__seat__player")) | Q(blurb_untold=True)
        seats = self.game.seats.filter(untold).order_by("pk")
        # Someone who left and came back has two seats, and gets one mail.
        for seat in {seat.player_id: seat for seat in seats}.values():
            seat.notices.filter(kind=Notice.Kind.URGENT, due_at__gt=now).delete()
            notices.notify(seat, Notice.Kind.URGENT, now + delay)

    def _to_cut(self, number: int) -> Post:
        post = self._post(number)
        self._require(self.rights.edits or (self.rights.cuts_own and self._is_own(post)))
        return post

    def _post(self, number: int) -> Post:
        posts = self.game.posts.filter(number=number, status__in=STANDS).exclude(kind=Kind.TALK)
        if (post := posts.select_related("seat").first()) is None:
            problem = _("Post {post} is not part of the story.").format(post=number)
            raise Problem(problem, code=Code.NOT_IN_STORY)
        return post

    def _is_own(self, post: Post) -> bool:
        return post.seat.player_id == self.seat.player_id

    def _respect(self, post: Post, was_restored: bool) -> None:
        if was_restored and not self._is_own(post):
            problem = _("The author of post {post} has restored that, so it stays.")
            raise Problem(problem.format(post=post.number))

    def _require(self, allowed: bool) -> None:
        if not allowed and self.game.status != Status.FINISHED:
            raise Problem(_("The final cut begins after the credits."))
        if not allowed:
            raise Problem(_("Only the host, or an editor whom they name, can do that."))


def _require_no_contact(text: str) -> None:
    """An editor's own words go on the shelf at once, and no author can trim them."""
    found = [text[start:end] for start, end in phones_in(text)] + ADDRESS.findall(text)
    if found:
        problem = _("“{words}” looks like a phone number or an address. Please leave it out.")
        raise Problem(problem.format(words=found[0]))


def _clean(text: str) -> str:
    return split_off(keys.scrub(normalise(text[:LONGEST_POST])))[0].strip()
