"""The page on which a table connects its chat channel, and each player has their say on it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.actions.submit import submit
from games.audience.chat import StoryConsent, is_being_tested, state_of
from games.channels.planning import quiet_time
from games.door import chat as said
from games.door.intents import AboutChat
from games.door.moment import Moment
from games.lexicon.times import show_duration
from games.models import Chat, ChatSeat, Seat
from games.rules.state import Status
from games.views.access import seated
from zombiecinema.http import destinations


@sensitive_post_parameters("address")
@seated
@require_http_methods(["GET", "HEAD", "POST"])
def chat(request: HttpRequest, seat: Seat) -> HttpResponse:
    if seat.game.practice:
        raise Http404
    context = {}
    if intent := _intent(request.POST):
        outcome = submit(seat, Moment(), [intent])
        if not outcome.problem:
            # The page itself says how a test is going.
            if not isinstance(intent, said.Connect | said.SendTest):
                messages.success(request, " ".join(outcome.understood))
            return redirect("chat", seat.game.slug)
        context = {"problem": outcome.problem}
        if isinstance(intent, said.Mention):
            context["typed_id"] = destinations.scrub(intent.chat_id)[:200]
    return render(request, "channels/chat.html", _facts(seat) | context)


def _intent(form: QueryDict) -> AboutChat | None:
    intents = {
        "connect": said.Connect(form.get("address", "")),
        "test": said.SendTest(),
        "disconnect": said.Disconnect(),
        "agree": said.AllowStory(True),
        "refuse": said.AllowStory(False),
        "mention": said.Mention(form.get("chat_id", "").strip()),
    }
    return intents.get(form.get("wish", ""))


def _facts(seat: Seat) -> dict[str, object]:
    game = seat.game
    facts: dict[str, object] = {
        "title": game.title,
        "slug": game.slug,
        "home": game.get_absolute_url(),
        "hosts": seat.number == game.state.acting_host,
        "finished": game.status == Status.FINISHED,
        "quiet_time": show_duration(quiet_time(game)),
    }
    # Once, and before the channel is read: the test may end at any moment.
    testing = is_being_tested(game)
    if channel := Chat.objects.filter(game=game).defer("address").first():
        consent = StoryConsent.of(game)
        own = ChatSeat.objects.filter(seat=seat).first()
        facts |= {
            "chat": channel,
            "state": state_of(channel, testing),
            "testing": testing and not channel.trouble,
            "consent": consent,
            "agrees": consent.answer(seat),
            "typed_id": own.chat_id if own else "",
            "how_to_find_id": said.how_to_find_id(channel.service),
        }
    return facts
