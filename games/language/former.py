"""Reads a reply from someone who has left the film, and so can say little."""

from django.utils.translation import gettext as _

from games.door.consent import Consent
from games.door.intents import Intent, Prefer, Publish, Withhold
from games.door.moment import Moment
from games.door.names import Names
from games.door.problem import Problem
from games.language import final_cut
from games.language.labels import Label, find_label
from games.language.last_word import read_edit
from games.language.parse import Part, as_message, parse
from games.language.plain.sense import Doubt, Meaning, Situation
from games.language.plain.understand import understand
from games.language.publishing import consent_in
from games.language.readers import answer_on_sharing, read_share
from games.lexicon.text import join
from games.lexicon.verbs import Verb
from zombiecinema.accounts.models import Player


def interpret_former(text: str, moment: Moment, names: Names, labels: list[Label]) -> list[Intent]:
    """Returns their word on publishing, sharing or mail, or their edits; or else nothing."""
    choices = [Label(*choice) for choice in moment.asking.choices] if moment.asking else []
    if (found := find_label(text, [*labels, *choices])) and found[0].command:
        text = join(found[0].command, found[1], between="\n")
    parts = parse(text)
    if cuts := [part for part in parts if part.verb in final_cut.VERBS]:
        if len(cuts) < sum(part.verb not in (None, Verb.OOC) for part in parts):
            raise Problem(_("Send changes to your posts in a mail of their own."))
        return [final_cut.intent_of(part, names) for part in cuts]
    if moment.sharing and (answer := answer_on_sharing(parts, names)):
        return [answer]
    if len(parts) == 1 and parts[0].verb is Verb.SHARE:
        return [read_share(parts[0].argument)]
    if parts and all(part.verb is Verb.EDIT for part in parts):
        return [read_edit(part) for part in parts]
    stop_mail: list[Intent] = [Prefer({"mail": Player.Mail.OFF.value})]
    if parts[:1] == [Part(Verb.MAIL, "off")]:
        return stop_mail
    if len(parts) == 1 and parts[0].verb is None and not parts[0].unknown:
        asking = Doubt.CONFIRM if moment.asking else None
        situation = Situation(
            names=names, me=1, publishing=moment.publishing, asking=asking, can_tell=False
        )
        sense = understand(text, situation)
        if sense.meaning in (Meaning.PUBLIC_YES, Meaning.PUBLIC_NO):
            consent = Consent.checked(sense.meaning is Meaning.PUBLIC_YES, sense.name)
            return [Publish(consent), Withhold(as_message(join(sense.talk, sense.story)))]
        if sense.meaning in (Meaning.YES, Meaning.STOP_MAIL) or sense.doubt is Doubt.STOP_OR_LEAVE:
            return stop_mail
    said = consent_in(text, moment)
    return [Publish(said[0]), Withhold(said[1])] if said else []
