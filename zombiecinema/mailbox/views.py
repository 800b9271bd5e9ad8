from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST, require_safe

from games.actions.submissions import new_token
from games.archive.sample import add_sample
from games.models import Seat
from games.views.typed import number
from zombiecinema import mailbox
from zombiecinema.mailbox import boxes, client, guide, terminal, trial
from zombiecinema.mailbox.mail import Mail
from zombiecinema.mailroom.models import OutgoingMail

MAILS_A_PAGE = 12
# No scripts. The origin is kept so that the page can size the frame and hear its moves.
SANDBOX = "allow-same-origin allow-popups allow-popups-to-escape-sandbox"
FRAME_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'none'; "
    f"frame-ancestors 'self'; sandbox {SANDBOX}"
)


def _admit(secret: str) -> str:
    """Returns the page's own path if the secret is right, and else answers 404."""
    if not settings.LOCAL_MAILBOX or not constant_time_compare(secret, mailbox.secret()):
        raise Http404
    return reverse("mailbox", args=[secret])


@never_cache
def page(request: HttpRequest, secret: str) -> HttpResponse:
    home, version = _admit(secret), boxes.version()
    if request.headers.get("X-Mailbox-Version") == version:
        return HttpResponse(status=204)
    tabs = boxes.boxes()
    mail = _chosen(request, tabs)
    film = trial.current()
    context: dict[str, object] = {"secret": secret, "version": version, "boxes": tabs}
    context |= {"trial": film, "command": terminal.newgame_command()}
    if mail is None:
        return render(request, "mailbox/page.html", context)

    text, problem = request.POST.get("text", ""), ""
    move = request.POST.get("move") or request.GET.get("move")
    if move in mail.moves:
        text = mail.with_move(move, text)
    elif example := request.POST.get("example"):
        text = example
    elif request.method == "POST":
        try:
            client.send_reply(mail, text, request.POST.get("token", ""))
        except client.NotSent as why:
            problem = str(why)
        else:
            messages.success(request, _("Sent as {address}.").format(address=mail.row.to))
            seat, event = mail.seat, number(request.POST, "event")
            onward = {"after": seat.pk, "event": event or seat.game.last_event} if seat else {}
            return redirect(f"{home}?{urlencode({'to': mail.row.to} | onward)}")

    rows = OutgoingMail.objects.filter(to=mail.row.to).order_by("-pk")
    listed = Paginator(rows, MAILS_A_PAGE).get_page(request.GET.get("page"))
    context |= {
        "mail": mail,
        "outdated": rows.filter(pk__gt=mail.row.pk).exists(),
        "game_mail": None if mail.reply_to else rows.filter(letter__isnull=False).first(),
        "page": listed,
        "mails": [Mail(row) for row in listed],
        "text": text,
        "problem": problem,
        "sandbox": SANDBOX,
        "token": new_token(),
        "step": guide.step_for(film, mail.row.to) if film else None,
        "steps": guide.STEPS,
    }
    return render(request, "mailbox/page.html", context)


def _chosen(request: HttpRequest, tabs: list[boxes.Box]) -> Mail | None:
    """The mail asked for, or the newest of the address asked for, or the newest of all."""
    if asked := request.GET.get("mail"):
        if not asked.isdecimal() or len(asked) > 18:
            raise Http404
        return Mail(get_object_or_404(OutgoingMail, pk=asked))
    if not tabs:
        return None
    mail = Mail(OutgoingMail.objects.get(pk=max(box.newest for box in tabs)))
    address = _moved_on_to(request.GET) or request.GET.get("to")
    box = next((box for box in tabs if box.address == address), None)
    # A sign-in code that has just arrived matters more than whose move it is.
    if box is None and mail.reply_to:
        box = next((box for box in tabs if box.owes), None)
    return Mail(OutgoingMail.objects.get(pk=box.newest)) if box else mail


def _moved_on_to(query: QueryDict) -> str:
    """Returns who is asked next, once a reply has moved its film. Until then its sender stays."""
    seats = Seat.objects.filter(game__last_event__gt=number(query, "event") or 0)
    seat = seats.filter(pk=number(query, "after") or 0).first()
    return boxes.asked_next(seat) if seat else ""


@never_cache
@require_safe
@xframe_options_sameorigin
def html_view(request: HttpRequest, secret: str, pk: int) -> HttpResponse:
    home = _admit(secret)
    # A restart of the trial deletes its mail, maybe while an open page is still loading it.
    row = OutgoingMail.objects.filter(pk=pk).first()
    html = Mail(row).html_for_frame(home) if row else ""
    return HttpResponse(html, headers={"Content-Security-Policy": FRAME_POLICY})


@require_POST
def show_sample(request: HttpRequest, secret: str) -> HttpResponse:
    _admit(secret)
    return redirect(add_sample().public_path)


@require_POST
def start_trial(request: HttpRequest, secret: str) -> HttpResponse:
    home = _admit(secret)
    trial.start(request.POST.get("instead_of", ""))
    return redirect(f"{home}?{urlencode({'to': trial.ADDRESSES[0]})}")
