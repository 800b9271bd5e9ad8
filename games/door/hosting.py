"""Intents that arrange a film: its premise, its seats and its host."""

from django.utils.translation import gettext as _

from games.door import intents as i
from games.door.problem import Code, Problem
from games.door.proposal import Proposal
from games.door.refusals import problem_of
from games.door.strangers import AnswerRequest, ListFilm
from games.lexicon.text import normalise, one_line
from games.lexicon.times import show_time
from games.models import Game, Post, Seat
from games.models.film import LONGEST_SETTING, LONGEST_TITLE, new_token
from games.rules import commands as c
from games.rules.refusals import Reason, Refusal
from games.rules.state import Premise, Status
from zombiecinema.mailroom import keys


def arrange(proposal: Proposal, intent: i.Arrangement) -> None:
    me, names = proposal.me, proposal.names
    match intent:
        case i.ChangePremise(title, setting, opening):
            given = {Premise.TITLE: title, Premise.SETTING: setting, Premise.OPENING: opening}
            for part, words in given.items():
                if words is not None:
                    _change_premise(proposal, part, words)
        case i.ProposeSetting(text):
            _propose_setting(proposal, text)
        case i.AdoptSetting(post):
            _adopt_setting(proposal, post)
        case i.ChooseStarter(seat):
            proposal.play(c.ChooseStarter(me, seat))
            proposal.say(_("{who} has the first turn."), who=names[seat])
        case i.Invite():
            _invite(proposal, intent)
        case i.Remove(seat):
            _remove(proposal, seat)
        case i.HandOverHosting(seat):
            _hand_over_hosting(proposal, seat)
        case i.ShareLink(renew):
            _share_link(proposal, renew)
        case i.Cancel():
            proposal.play(c.Cancel(me))
            proposal.say(_("The film is called off, and we tell everyone."))
        case ListFilm() | AnswerRequest():
            require_host(proposal)
    proposal.chores.answer = True


def require_host(proposal: Proposal) -> None:
    state = proposal.state
    if state.status is Status.FINISHED:
        reason = Reason.CANCELLED if state.cancelled else Reason.FINISHED
        raise problem_of(Refusal(reason), proposal.names)
    if proposal.me != state.acting_host:
        raise problem_of(Refusal(Reason.NOT_HOST, state.acting_host), proposal.names)


def proposed_settings(game: Game) -> list[Post]:
    """Returns each player's latest proposal, unless it is the setting already."""
    numbers = game.events.filter(kind="setting_proposed").values_list("data__post", flat=True)
    posts = game.posts.filter(number__in=list(numbers), status=Post.Status.STANDING)
    latest = {post.seat_id: post for post in posts.select_related("seat__player").order_by("pk")}
    return [post for post in latest.values() if post.text != game.setting]


def row_of(proposal: Proposal, number: int) -> Seat:
    """Returns a seat's row. It goes by colour, since this very message may renumber the seats."""
    if number not in proposal.state.numbers:
        raise problem_of(Refusal(Reason.NO_SUCH_SEAT, number=number), proposal.names)
    rows = proposal.game.seats.current().select_related("player")
    return rows.get(colour=proposal.names.all[number - 1].colour)


def _checked(part: Premise, typed: str) -> str:
    words = keys.scrub(normalise(typed)).strip()
    if part is Premise.TITLE:
        if not 0 < len(words := one_line(words)) <= LONGEST_TITLE:
            problem = _("A film needs a title of up to {most} characters.")
            raise Problem(problem.format(most=LONGEST_TITLE))
    elif len(words) > LONGEST_SETTING:
        problem = _("The setting and the opening can have {most} characters each.")
        raise Problem(problem.format(most=LONGEST_SETTING), code=Code.TOO_LONG)
    return words


def _change_premise(proposal: Proposal, part: Premise, typed: str) -> None:
    require_host(proposal)
    words = _checked(part, typed)
    if words != proposal.chores.premise.get(part, getattr(proposal.game, part)):
        proposal.play(c.ChangePremise(proposal.me, part))
        proposal.chores.premise[part] = words
    sentence = {
        Premise.TITLE: _("The title is now “{words}”."),
        Premise.SETTING: _("The setting is now: {words}"),
        Premise.OPENING: _("The opening is now: {words}") if words else _("There is no opening."),
    }[part]
    proposal.say(sentence, words=words or _("Our town, tonight."))


def _propose_setting(proposal: Proposal, typed: str) -> None:
    if not (words := _checked(Premise.SETTING, typed)):
        raise Problem(_("Say where and when the film should take place."), code=Code.NEEDS_TEXT)
    post = proposal.play(c.ProposeSetting(proposal.me), words)
    proposal.say(_("You proposed a setting, as post {post}. The host can adopt it."), post=post)


def _adopt_setting(proposal: Proposal, number: int | None) -> None:
    require_host(proposal)
    posts = [post for post in proposed_settings(proposal.game) if number in (None, post.number)]
    if not posts:
        raise Problem(_("No such setting is proposed."), code=Code.NO_SUCH_POST)
    if len(posts) > 1:
        problem = _("Several settings are proposed; add the number of its post: {posts}.")
        raise Problem(problem.format(posts=", ".join(str(post.number) for post in posts)))
    _change_premise(proposal, Premise.SETTING, posts[0].text)


def _invite(proposal: Proposal, intent: i.Invite) -> None:
    require_host(proposal)
    row = row_of(proposal, intent.seat) if intent.seat else None
    if row and row.away_until and row.is_free and not intent.confirmed:
        warning = _(
            "{who} is away until {date}, and means to come back. They would lose their seat for "
            "good, and we would tell them."
        )
        date = show_time(row.away_until, proposal.player.zone)
        raise Problem(warning.format(who=proposal.names[row.number], date=date), code=Code.CONFIRM)
    proposal.chores.invitations.append(intent)


def _remove(proposal: Proposal, number: int) -> None:
    require_host(proposal)
    row, name = row_of(proposal, number), _player(proposal, number)
    was_casting = proposal.state.status is Status.CASTING
    proposal.play(c.Remove(proposal.me, number))
    proposal.chores.removed.append(row)
    if row.player is None:
        proposal.say(_("That seat is no longer kept for the link."))
    elif row.joined:
        proposal.say(_("You removed {who}, and we tell them."), who=name)
    else:
        who = row.address_for(proposal.player.pk) or name
        proposal.say(_("The invitation to {who} is withdrawn."), who=who)
    if was_casting and proposal.state.status is not Status.CASTING:
        proposal.say(_("Everyone else has cast, so the film begins."))


def _hand_over_hosting(proposal: Proposal, number: int) -> None:
    require_host(proposal)
    if not row_of(proposal, number).joined:
        raise problem_of(Refusal(Reason.NOT_JOINED, number), proposal.names)
    proposal.play(c.HandOverHosting(proposal.me, number))
    proposal.say(_("{who} hosts the film from now on."), who=_player(proposal, number))


def _player(proposal: Proposal, number: int) -> str:
    return proposal.names.all[number - 1].player or proposal.names[number]


def _share_link(proposal: Proposal, renew: bool) -> None:
    require_host(proposal)
    if proposal.state.status is not Status.CASTING:
        raise problem_of(Refusal(Reason.HAS_BEGUN), proposal.names)
    if renew:
        proposal.chores.join_token = new_token()
        proposal.say(_("The old link no longer works."))
    link = Game(join_token=proposal.chores.join_token or proposal.game.join_token).join_url
    proposal.say(_("Anyone with this link can take a seat: {link}"), link=link)
