"""Decides what one letter says to its reader."""

from dataclasses import replace
from datetime import datetime
from urllib.parse import quote

from django.utils.translation import gettext as _

from games import box
from games.actions.notices import Receipt
from games.audience import teaching
from games.audience.consent import credits_roll, gaps_of, is_asked, tally
from games.audience.film import Film
from games.audience.moves import Offer, Option
from games.audience.post_moves import can_xcard, offers_on
from games.audience.seat import Question, SeatView
from games.audience.thread import Entry, Shown, events_of, shown, thread
from games.letters.content import Ask, Choice, Content, Link
from games.letters.keepsakes import keepsakes
from games.lexicon.text import join
from games.lexicon.times import show_time
from games.lexicon.verbs import Verb, spell
from games.models import Draft, Game, Seat, Wait
from games.rules import commands as c
from games.rules import events as e
from games.rules.state import Owed, Status
from zombiecinema.accounts.unsubscribe import unsubscribe_url
from zombiecinema.mailroom import keys

LONGEST_QUOTE = 20_000
# Links are long, and Gmail clips a mail of over 100 KB.
POSTS_WITH_LINKS = 10
# For these, bare text in a reply does what the command would.
JUST_WRITE = (Verb.CHARACTER, Verb.FRAME, Verb.STORY, Verb.NARRATE)
DECLINES = (Verb.PASS, Verb.DONE, Verb.QUIT, Verb.REFUSE, Verb.BACKDOWN)


class Writer:
    def __init__(self, game: Game, film: Film, seat: Seat, key: str, receipt: Receipt | None):
        assert seat.player
        self.game, self.film, self.seat, self.key = game, film, seat, key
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
        if receipt and (draft := Draft.objects.filter(pk=receipt.draft or 0).first()):
            self.content.held = self._quoted(draft)

    def farewell(self) -> Content:
        """For someone without a seat, who may see nothing more of the film."""
        if not self.seat.number:
            line = _(
                "“{title}” has begun without you, since no character of yours was cast in time."
            )
            self.content.standing = [Ask(line.format(title=self.film.title))]
        elif self.seat in tally(self.game).to_ask:
            line = _(
                "You have left “{title}”, but your words are still part of it. Its players would "
                "like anyone to be able to read it. Do you agree?"
            )
            self._ask_consent(line.format(title=self.film.title))
            self.content.publishing = True
        return self.content

    def letter(self, view: SeatView, rows: list[Wait], fresh: bool, reminder: bool) -> Content:
        content, film = self.content, self.film
        receipt = content.receipt
        content.seated = True
        content.entries = self._news()
        latest = [entry.post for entry in content.entries if entry.post][-POSTS_WITH_LINKS:]
        content.post_links = {post.number: self._links_on(view, post) for post in latest}
        if any(isinstance(entry.event, e.FilmFinished) for entry in content.entries):
            content.keepsakes = keepsakes(self.game)
        content.standing = self._standing(view)
        if film.status is not Status.PAUSED:
            clocks = {row.owed: row for row in rows}
            content.asks = [self._ask(q, clocks[q.wait], reminder) for q in view.questions]
        if asked := is_asked(self.game, film, self.seat):
            self._ask_consent(_("May anyone read this film?"), f"{film.url}public/")
        content.publishing = credits_roll(self.game) and (asked or self.game.public)
        if view.moment.asks(Owed.CREDITS) or content.keepsakes:
            content.asks += self._gaps()
        if receipt:
            content.receipt_first = bool(receipt.problem or receipt.quitting or not fresh)
            content.help = teaching.commands() if receipt.help else []
        if not self.seat.first_message_id:
            content.lessons = teaching.five_lines()
        if not view.member.cast:
            content.sample = teaching.sample_character()
            hand = self.game.state.seat(self.seat.number).cards
            content.cards = [f"{film.card(card)} (#{card + 1})" for card in hand]
        if view.moment.asks(Owed.FRAME) and not content.held:
            content.held = self._refused_framing()
        content.show_subjects = bool(view.moment.asks(Owed.FRAME, Owed.CAST))
        content.waiting = self._waiting(view)
        content.reminders = self._reminders(view)
        offers = view.offers if film.status is Status.PAUSED else view.other_offers
        content.other_choices = [
            self._choice(o, False) for o in offers if o.verb is not Verb.RESUME
        ]
        return content

    def _ask_consent(self, question: str, preview: str = "") -> None:
        def choice(name: str, effect: str, answer: Verb) -> Choice:
            command = spell(Verb.PUBLIC, spell(answer)[1:])
            return Choice(name, effect, False, answer is Verb.NO, [self._link(name, command)])

        choices = [
            choice(_("Yes"), _("The story is public for as long as everyone agrees."), Verb.YES),
            choice(_("No"), _("It stays private, as it does if you say nothing."), Verb.NO),
        ]
        tip = _(
            "Table talk and email addresses are never public. All else in your posts is, even a "
            "sign-off. To be named in the cast list, write /public yes as YOUR NAME. You can "
            "change your mind at any time."
        )
        lead = _("See what the public would see:") if preview else ""
        self.content.asks.append(Ask(question, lead, choices, [tip], preview))

    def _gaps(self) -> list[Ask]:
        choices = []
        for gap in gaps_of(self.game, self.film, self.seat):
            command = spell(Verb.NARRATE, gap.number)
            name = _("Post {number}").format(number=gap.number)
            choices.append(Choice(name, f"“{gap.text}”", False, True, [self._link(name, command)]))
        question = _("A caption stands in for your words in these places. Will you fill them?")
        return [Ask(question, "", choices)] if choices else []

    def _refused_framing(self) -> str:
        if not self.game.state.refusals:
            return ""
        refused = self.seat.drafts.filter(code=Draft.Code.SENT_BACK).order_by("pk").last()
        return self._quoted(refused) if refused else ""

    def _news(self) -> list[Entry]:
        rows = events_of(self.game).filter(number__gt=self.seat.mailed_up_to)
        entries = thread(self.film, rows)
        told = {entry.post.number for entry in entries if entry.post}
        posts = self.game.posts.select_related("seat__player")
        news = []
        for entry in entries:
            news.append(entry)
            event = entry.event
            if isinstance(event, e.GapFilled | e.Rewritten) and event.post not in told:
                post = shown(self.film, posts.get(number=event.post))
                news.append(replace(entry, caption="", post=post))
        return news

    def _links_on(self, view: SeatView, post: Shown) -> list[Link]:
        """A veto's link names the lowest space that it could."""
        own = post.seat_id == self.seat.pk
        links = [self._link(o.name, o.options[0].command) for o in offers_on(view, post, own)]
        if can_xcard(post) and not own:
            links.append(self._link(_("X-card"), spell(Verb.XCARD, post.number)))
        return links

    def _standing(self, view: SeatView) -> list[Ask]:
        film = self.film
        resume = [self._choice(o, False) for o in view.offers if o.verb is Verb.RESUME]
        if film.status is Status.FINISHED:
            attached = _("It is attached too, as a book that you can keep.")
            tips = [attached] if self.content.keepsakes else []
            if self.game.public:
                line = _("The film is finished, and anyone can read it:")
                return [Ask(line, tips=tips, url=self.game.public_url)]
            line = _("The film is finished. Read it as a story:")
            return [Ask(line, tips=tips, url=f"{film.url}story/")]
        if film.status is Status.PAUSED:
            line = _("The film is paused, and no clock runs. Anyone can resume it.")
            return [Ask(line, self._until(film.resume_at), resume)]
        if view.member.away:
            line = _("You are marked as away, so nobody is waiting for you. No harm done.")
            tip = _("Any reply to this mail brings you back. To give up your seat, write {quit}.")
            tips = [tip.format(quit=spell(Verb.QUIT))]
            return [Ask(line, self._until(view.member.away_until), resume, tips)]
        if film.status is Status.PLAYING and not self.seat.first_message_id:
            line = _("You are offered the part of {who} in “{title}”. The story so far is below.")
            tip = _("Reply to join in, or write {quit} to decline.").format(quit=spell(Verb.QUIT))
            newcomer = self.game.seats.filter(number=self.seat.number, left=True).exists()
            return [
                Ask(line.format(who=view.member.name, title=film.title), "", [], [tip])
            ] * newcomer
        return []

    def _ask(self, question: Question, row: Wait, reminder: bool) -> Ask:
        words, kind, tips = question.question, question.wait.kind, question.tips
        if kind is Owed.CAST and not self.seat.first_message_id:
            invited = _("You are invited to play in “{title}”, a zombie film told by mail.")
            host = next(member for member in self.film.members if member.hosts)
            if host.player and host.seat != self.seat.number:
                invited = _("{host} invites you to play in “{title}”, a zombie film told by mail.")
            words = f"{invited.format(host=host.player, title=self.film.title)} {words}"
            tips = [*tips, _("Not for you? The last link below stops all further game mail.")]
        if reminder and row.reminded:
            words = _("Reminder: {question}").format(question=words)
        deadline = ""
        if when := row.deadline or row.promised:
            deadline = _("By {time}. If you stay silent, {silence}.").format(
                time=show_time(when, self.zone), silence=question.silence
            )
        choices = [self._choice(offer, offer.verb in JUST_WRITE) for offer in question.offers]
        return Ask(words, deadline, choices, tips)

    def _choice(self, offer: Offer, just_write: bool) -> Choice:
        links = [
            Link(o.label, o.command, self._mailto(o.command), *self._row(offer, o))
            for o in offer.options
        ]
        return Choice(offer.name, offer.effect, just_write, offer.verb in DECLINES, links)

    def _row(self, offer: Offer, option: Option) -> tuple[str, str]:
        """Where a move stands in the list at the foot, and its short label there."""
        match option.move:
            case c.Sacrifice(target=seat, steps=steps):
                return _("Sacrifice steps for {who}").format(who=self.film.names[seat]), str(steps)
            case c.Trade(card=card, partner=seat):
                row = _("Trade with {who}").format(who=self.film.names[seat])
                return row, box.card_name(self.film.card(card))
        return offer.name if option.label != offer.name else "", option.label

    def _link(self, name: str, command: str) -> Link:
        return Link(name, command, self._mailto(command), "", name)

    def _mailto(self, command: str) -> str:
        tag = self.content.tag
        # A name or a title may follow these on the same line.
        end = " " if command in (spell(Verb.CHARACTER), spell(Verb.FRAME)) else "\r\n"
        body = f"{command}{end}" + (f"\r\n\r\n{tag}" if tag else "")
        subject = quote(f"Re: {self.content.subject}", safe="")
        return (
            f"mailto:{keys.reply_address(self.key)}?subject={subject}&body={quote(body, safe='')}"
        )

    def _waiting(self, view: SeatView) -> list[str]:
        lines = []
        for debt in self.film.debts:
            if debt.member != view.member:
                when = f" ({show_time(debt.deadline, self.zone)})" if debt.deadline else ""
                lines.append(f"{debt.member.name}: {debt.what}{when}")
        return list(dict.fromkeys(lines))

    def _reminders(self, view: SeatView) -> list[str]:
        lines = [view.side] if view.side else []
        if view.orders:
            lines.append(_("Your standing orders: {orders}.").format(orders="; ".join(view.orders)))
        if self.game.public:
            line = _("This film is public, without its table talk. To take it back: /public no")
            lines.append(f"{line} ({self.game.public_url})")
        elif self.seat.agrees:
            lines.append(tally(self.game).sentence)
        bouncing = _("Mail to the player of {who} is bouncing; someone might tell them.")
        return lines + [bouncing.format(who=m.name) for m in self.film.members if m.bouncing]

    def _until(self, when: datetime | None) -> str:
        return _("Until {time}.").format(time=show_time(when, self.zone)) if when else ""

    def _quoted(self, draft: Draft) -> str:
        if len(draft.text) <= LONGEST_QUOTE:
            return draft.text
        return join(f"{draft.text[:500]}…", _("The whole text is kept on the page of the film."))
