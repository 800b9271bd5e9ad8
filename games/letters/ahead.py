"""What letters say of writing ahead. It only ever rides on a letter that goes out anyway."""

from django.utils.translation import gettext as _

from games.audience.ahead import orders_question, usual_orders
from games.audience.seat import SeatView
from games.language.labels import Label
from games.letters.buttons import Buttons
from games.letters.content import Ask, Content
from games.lexicon.verbs import Verb, spell
from games.models import Seat
from games.rules.state import Kind, Owed


def add_ahead(content: Content, buttons: Buttons, seat: Seat, view: SeatView, fresh: bool) -> None:
    """`fresh` says that no mail has put the letter's question yet."""
    if content.question_back or content.held:
        return
    if _has_just_cast(content, seat) and not (content.asks or view.orders):
        content.orders = not content.standing
        content.asks.append(_offer_of_orders(buttons))
    # The letter that asks for a side has no words to spare.
    if view.moment.asks(Owed.SIDE):
        return
    said = " ".join(content.receipt.understood) if content.receipt else ""
    content.reminders += [line for line in view.ahead.sentences if line not in said]
    if invitation := _invitation(view, fresh, bool(content.receipt)):
        content.reminders.append(invitation)
        content.footer_links.insert(0, buttons.link(Label(_("My next scene"), spell(Verb.NEXT))))
    if fresh and (tip := _tip(view)):
        content.reminders.append(tip)


def _invitation(view: SeatView, fresh: bool, is_receipt: bool) -> str:
    if view.ahead.frames_next and (fresh or not view.questions):
        return _(
            "You frame the next scene. Write it now, under a line “My next scene:”, and it is "
            "played the moment that your turn comes."
        )
    if is_receipt and view.member.away and view.ahead.can_frame and not view.ahead.has_framing:
        return _(
            "You can leave us a scene for your turn, under a line “My next scene:”. That does not "
            "end your absence."
        )
    return ""


def _has_just_cast(content: Content, seat: Seat) -> bool:
    posts = (entry.post for entry in content.entries if entry.post)
    is_new = any(post.kind is Kind.CHARACTER and post.seat_id == seat.pk for post in posts)
    return is_new and seat.posts.filter(kind=Kind.CHARACTER).count() == 1


def _offer_of_orders(buttons: Buttons) -> Ask:
    choices = [
        buttons.single(Label(each.label, spell(Verb.ORDER, each.word)), each.effect, place > 0)
        for place, each in enumerate(usual_orders())
    ]
    return Ask(orders_question(), choices=choices, tips=[_("Say nothing, and we ask each time.")])


def _tip(view: SeatView) -> str:
    if view.moment.asks(Owed.ANSWER) and not view.ahead.has_narration:
        return _(
            "To spare a wait, add your narration under a line “If I win:”. It stays private "
            "unless the win is yours to tell."
        )
    if view.moment.asks(Owed.PLAY) and view.member.in_scene and not view.orders:
        return _(
            "To spare a wait, end your reply with “If challenged, I accept”, or with whose side "
            "you are on. It stays private, and holds for this scene."
        )
    return ""
