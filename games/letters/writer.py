"""Decides what one letter says to its reader, from its first line to its footer."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.actions.notices import Receipt
from games.archive.recap import recap_of
from games.audience import teaching
from games.audience.board_line import board_line, how_to_read
from games.audience.consent import credits_roll, gaps_of, is_asked, tally
from games.audience.film import Debt, Film
from games.audience.labels import labels, xcard_label
from games.audience.post_moves import can_xcard
from games.audience.rescues import doomed_anew
from games.audience.seat import SeatView
from games.language.held import prose_of
from games.language.plain.sense import Doubt
from games.letters import asking, invitation, news, preview
from games.letters.ahead import add_ahead
from games.letters.buttons import Buttons
from games.letters.content import Ask, Content, Link
from games.letters.hosting import HostsView, parting_words, ways_back
from games.letters.keepsakes import keepsakes
from games.letters.rare_moves import rare_moves
from games.letters.sequels import add_sequel, add_way_back
from games.letters.standing import Standing
from games.letters.way_in import browser_url
from games.lexicon.text import join
from games.lexicon.times import show_time
from games.models import Draft, Game, Seat, Wait
from games.rules import events as e
from games.rules.refusals import Reason
from games.rules.state import Owed, Status
from zombiecinema.accounts.unsubscribe import unsubscribe_url
from zombiecinema.mailroom import keys

LONGEST_QUOTE = 20_000
# Only the latest posts by others have an X-card of their own; the help letter has more.
POSTS_WITH_LINKS = 2
# While writing these, a player must know what the zombies may do.
WRITES_ZOMBIES = (Owed.FRAME, Owed.PLAY, Owed.CLOSE, Owed.NARRATE, Owed.EXIT, Owed.REWRITE)
# What we ask back about these has nothing to do with the open question, or its deadline.
ASIDES = (Doubt.PUBLISHING, Doubt.LIMIT, Doubt.STOP_OR_LEAVE)


class Writer:
    def __init__(self, game: Game, film: Film, seat: Seat, key: str, receipt: Receipt | None):
        assert seat.player
        self.game, self.film, self.seat, self.key = game, film, seat, key
        self.player = seat.player
        self.zone = seat.player.zone
        self.content = Content(
            film,
            subject=f"[Zombie Cinema] {film.title}",
            marker="== Zombie Cinema: {words} ==".format(words=_("reply above this line")),
            tag=keys.tag(key),
            unsubscribe=unsubscribe_url(seat.player),
            receipt=receipt,
            receipt_first=bool(receipt),
        )
        self.buttons = Buttons(key, self.content.subject)
        self._held_by_the_brink = False
        held = receipt and (receipt.draft or receipt.unused)
        if held and (draft := Draft.objects.filter(pk=held).first()):
            self.content.held = _quoted(draft)
            self._held_by_the_brink = draft.code == Reason.ON_THE_BRINK.name.lower()

    def farewell(self) -> Content:
        """The letter to someone without a seat, who may see nothing more of the film."""
        content, title = self.content, self.film.title
        content.preview = preview.no_move(_("you are not in this film."))
        if parting := parting_words(self.seat, title):
            content.standing = [Ask(parting, tips=ways_back(self.seat))]
        if not (self.seat.number or parting):
            line = _(
                "“{title}” has begun without you, since no character of yours was cast in time."
            )
            content.standing = [Ask(line.format(title=title), tips=ways_back(self.seat))]
        elif self.seat in tally(self.game).to_ask:
            line = _(
                "You have left “{title}”, but your words are still part of it. Its players would "
                "like anyone to be able to read it. Do you agree?"
            )
            content.asks = [asking.ask_to_publish(self.buttons, line.format(title=title))]
            content.publishing = True
            content.preview = preview.your_move(_("may anyone read the film?"))
        add_way_back(content, self.buttons, self.game, self.seat)
        if content.receipt and content.receipt.question:
            content.question_back = asking.ask_back(self.buttons, content.receipt, [], content.held)
            content.preview, content.held = (
                preview.your_move(_("one question about your reply.")),
                "",
            )
        return content

    def letter(self, view: SeatView, rows: list[Wait], fresh: bool, reminder: bool) -> Content:
        """The letter to a seated player. `fresh` says that no mail has put its question yet."""
        content, receipt = self.content, self.content.receipt
        content.seated = True
        content.entries = news.since(self.game, self.film, self.seat.mailed_up_to)
        if any(isinstance(entry.event, e.FilmFinished) for entry in content.entries):
            content.keepsakes = keepsakes(self.game)
        standing = Standing(self.game, self.film, self.seat, view, self.buttons)
        self._add_questions(view, standing, rows, reminder)
        if not (self.seat.first_message_id or self.film.cancelled):
            content.lessons = teaching.five_lines()
        if not (view.member.cast or self.film.cancelled):
            self._add_casting()
        content.preview = self._preview(view, standing, fresh, reminder)
        self._add_undone_rescues(view)
        add_sequel(content, self.buttons, self.game, self.seat)
        content.show_subjects = bool(view.moment.asks(Owed.FRAME, Owed.CAST))
        self._add_the_table(view, fresh)
        if not (receipt and receipt.question):
            self._add_hosting()
        if receipt:
            self._add_answer(view, receipt, fresh)
        self._add_story(view, fresh or reminder)
        if view.moment.asks(Owed.FRAME) and not (content.held or content.question_back):
            content.held = self._refused_framing()
        content.asks_note, content.asks = asking.numbered(content.asks)
        content.footer_links = [self.buttons.link(each) for each in (labels().help, labels().recap)]
        add_ahead(content, self.buttons, self.seat, view, fresh)
        content.browser_url = browser_url(self.game, self.player)
        return content

    def _add_questions(
        self, view: SeatView, standing: Standing, rows: list[Wait], reminder: bool
    ) -> None:
        content, film = self.content, self.film
        just_doomed = preview.befalls(content.entries, e.Doomed, self.seat.number)
        if notice := standing.notice(bool(content.keepsakes), just_doomed):
            content.standing = [notice]
        clocks = {row.owed: row for row in rows}
        for question in view.questions if film.status is not Status.PAUSED else ():
            row = clocks[question.wait]
            deadline = asking.deadline_of(question, row, self.zone)
            ask = asking.ask(self.buttons, self.game.state, view, question, deadline)
            if reminder and row.reminded:
                ask = replace(ask, question=_("Reminder: {question}").format(question=ask.question))
            content.asks.append(ask)
        content.asks += standing.trades()
        if asked := is_asked(self.game, film, self.seat):
            words = _("May anyone read this film?")
            content.asks.append(asking.ask_to_publish(self.buttons, words, f"{film.url}public/"))
        content.publishing = credits_roll(self.game) and (asked or self.game.public)
        if view.moment.asks(Owed.CREDITS) or content.keepsakes:
            content.asks += asking.ask_to_fill(self.buttons, gaps_of(self.game, film, self.seat))
        if not (content.asks or content.standing) and (moves := standing.open_moves()):
            content.standing = [moves]

    def _add_undone_rescues(self, view: SeatView) -> None:
        """Says that a rescue worked, before the letter asks for another or for a death."""
        content, film = self.content, self.film
        undone = doomed_anew(film, self.game.state, content.entries)
        content.standing[:0] = [Ask("", reason=line) for line in undone.values()]
        first = view.questions[0].wait if view.questions else None
        asks_again = first and first.kind is Owed.RESCUE and first.about in undone
        if first and asks_again and film.status is Status.PLAYING:
            what = _("{who} was saved, but needs help again.")
            content.preview = preview.your_move(what.format(who=film.names[first.about]))

    def _add_casting(self) -> None:
        content = self.content
        content.sample = teaching.sample_character()
        hand = self.game.state.seat(self.seat.number).cards
        content.cards = [f"{self.film.card(card)} (#{card + 1})" for card in hand]
        if not self.seat.first_message_id:
            content.greeting = invitation.greeting(self.game, self.film, self.seat)

    def _add_the_table(self, view: SeatView, fresh: bool) -> None:
        content, moment = self.content, view.moment
        content.board = board_line(self.film, self.game.state, self.seat.number)
        content.show_zombies = bool(content.board and moment.asks(*WRITES_ZOMBIES))
        begins = any(isinstance(entry.event, e.FilmBegan) for entry in content.entries)
        if content.board and (begins or content.lessons or self._wants_help):
            content.board_note = how_to_read()
        if not fresh:
            content.waiting = self._waiting(view)
        content.reminders = self._reminders(view, fresh)

    @property
    def _wants_help(self) -> bool:
        return bool(self.content.receipt and self.content.receipt.help)

    def _add_hosting(self) -> None:
        content, hosting = self.content, HostsView(self.game, self.film, self.seat, self.buttons)
        if troubles := hosting.troubles():
            content.preview = preview.your_move(_("the film lacks a player."))
        content.standing = troubles + content.standing
        content.asks += hosting.proposals()
        looks_in = content.receipt and not (content.receipt.understood or content.receipt.problem)
        if seats := hosting.seats(asked=bool(looks_in)):
            content.waiting, content.reminders = [], seats + content.reminders
        content.reminders += hosting.commands(asked=bool(looks_in))

    def _add_answer(self, view: SeatView, receipt: Receipt, fresh: bool) -> None:
        """Adds what their message called for: a question back, help, or the recap."""
        content = self.content
        # A request for the status is a receipt with nothing in it.
        content.show_zombies |= bool(content.board and not (fresh or receipt.understood))
        content.reminders = [line for line in content.reminders if line not in receipt.understood]
        if receipt.question:
            asked = asking.without_rare_rescues(self.game.state, view, receipt)
            # A button sends a command, which is no word of theirs.
            held = content.held if prose_of(content.held) else ""
            content.question_back = asking.ask_back(self.buttons, asked, view.offers, held)
            content.preview = preview.your_move(_("one question about your reply."))
            content.held = ""
            if not fresh:
                self._leave_only_the_question_back(view, receipt)
        elif content.held and not (content.has_typo or receipt.unused):
            if receipt.problem and content.asks:
                content.held_tip = asking.tip_on_held_words(self._held_by_the_brink)
            else:
                content.held_choices = asking.about_held_words(self.buttons)
        if receipt.problem and not receipt.question:
            content.preview = preview.your_move(_("your reply was not posted."))
        if receipt.help:
            content.phrases, content.help = teaching.phrases(), teaching.commands()
            content.other_choices = rare_moves(self.game, self.film, self.seat, view, self.buttons)
        if receipt.recap:
            content.recap = recap_of(self.game)

    def _leave_only_the_question_back(self, view: SeatView, receipt: Receipt) -> None:
        """They have had the open question before, so only its deadline is repeated."""
        content = self.content
        assert content.question_back
        aside = receipt.asking and receipt.asking.doubt in ASIDES
        deadline = content.asks[0].deadline if content.asks and view.questions and not aside else ""
        content.question_back = replace(content.question_back, deadline=deadline)
        content.asks, content.standing, content.waiting, content.cards = [], [], [], []
        content.show_subjects = content.show_zombies = False

    def _add_story(self, view: SeatView, asks_now: bool) -> None:
        content, game = self.content, self.game
        if content.asks and self.film.status is Status.PLAYING:
            content.at_stake = news.at_stake(game, self.film, view.moment)
            if asks_now and view.moment.asks(Owed.PLAY):
                content.at_stake += news.framing(game, self.film, content.entries)
        present = content.recap.present if content.recap else []
        recapped = {entry.post.number for entry in present if entry.post}
        content.at_stake = [each for each in content.at_stake if each[1].number not in recapped]
        above = {post.number for _heading, post in content.at_stake}
        told = {entry.number for entry in present}
        entries = [entry for entry in content.entries if entry.number not in told]
        content.story = news.below_the_question(game, entries, above)
        content.post_links = self._xcards()
        # The letter that asks for a side has no words to spare.
        if content.post_links and not view.moment.asks(Owed.SIDE):
            content.xcard_note = _(
                "“X-card” hides a post that goes too far for you. Nobody learns who tapped it."
            )

    def _xcards(self) -> dict[int, list[Link]]:
        content = self.content
        posts = [entry.post for entry in content.story if entry.post]
        posts += [post for _heading, post in content.at_stake]
        numbers = sorted(p.number for p in posts if p.seat_id != self.seat.pk and can_xcard(p))
        return {
            number: [self.buttons.link(xcard_label(number), _("X-card"))]
            for number in numbers[-POSTS_WITH_LINKS:]
        }

    def _preview(self, view: SeatView, standing: Standing, fresh: bool, reminder: bool) -> str:
        content, film, state = self.content, self.film, self.game.state
        if content.greeting and (host := invitation.host_of(self.game, self.seat)):
            return preview.your_move(_("{host} invites you to a zombie film.").format(host=host))
        if standing.takes_over:
            return preview.your_move(_("will you take over a part in a zombie film?"))
        if view.questions and film.status is not Status.PAUSED:
            wait = view.questions[0].wait
            what = preview.what_is_asked(film, state, wait)
            if wait.kind in (Owed.PLAY, Owed.CLOSE) and not (fresh or reminder):
                what = preview.who_calls(film, state, self.seat.number, content.entries) or what
            return preview.your_move(_("{what} (reminder)").format(what=what) if reminder else what)
        if is_asked(self.game, film, self.seat):
            return preview.your_move(_("may anyone read the film?"))
        if view.member.away and film.status is Status.PLAYING:
            return preview.no_move(_("you are marked as away."))
        if content.receipt and content.receipt.recap:
            return preview.no_move(_("the story so far."))
        if self._wants_help:
            return preview.no_move(_("here is all that you can do."))
        what = preview.what_is_new(film, state, self.seat.number, content.entries)
        return preview.no_move(
            what or (_("we have your reply.") if content.receipt else _("the film moves on."))
        )

    def _refused_framing(self) -> str:
        if not self.game.state.refusals:
            return ""
        refused = self.seat.drafts.filter(code=Draft.Code.SENT_BACK).order_by("pk").last()
        return _quoted(refused) if refused else ""

    def _waiting(self, view: SeatView) -> list[str]:
        lines = []
        for debt in self.film.debts:
            if debt.member != view.member:
                when = f" ({show_time(debt.deadline, self.zone)})" if debt.deadline else ""
                lines.append(self._owed(debt) + when)
        return list(dict.fromkeys(lines))

    def _owed(self, debt: Debt) -> str:
        if debt.kind is not Owed.CAST:
            return f"{debt.member.name}: {debt.what}"
        who = invitation.called(self.game.seated()[debt.member.seat - 1])
        if not who:
            return _("someone to take an open seat")
        return _("{who} to make up a character").format(who=who)

    def _reminders(self, view: SeatView, fresh: bool) -> list[str]:
        lines = [view.side] if view.side else []
        leaves = fresh and view.moment.asks(Owed.EXIT)
        has_left = preview.befalls(self.content.entries, e.Exited, self.seat.number)
        if view.without_character and (leaves or has_left or self._wants_help):
            lines.append(view.without_character)
        if view.orders and self.game.state.on_board:
            lines.append(_("Your standing orders: {orders}.").format(orders="; ".join(view.orders)))
            notes = self.content.receipt.notes if self.content.receipt else ()
            said = _("That holds for the whole film. To end it, reply “Clear my orders”.") in notes
            if not (said or view.moment.asks(Owed.SIDE)):
                lines.append(_("To end your standing orders, reply “Clear my orders”."))
        if self.game.public:
            line = _("This film is public, without its table talk. To take it back, reply “{no}”.")
            lines.append(f"{line.format(no=labels().keep_private.words)} ({self.game.public_url})")
        elif self.seat.agrees:
            lines.append(tally(self.game).sentence)
        bouncing = _("Mail to the player of {who} is bouncing; someone might tell them.")
        return lines + [bouncing.format(who=m.name) for m in self.film.members if m.bouncing]


def _quoted(draft: Draft) -> str:
    if len(draft.text) <= LONGEST_QUOTE:
        return draft.text
    return join(f"{draft.text[:500]}…", _("The whole text is kept on the page of the film."))
