"""The choices of each question that we ask, in terms of the phrase book's tags."""

from dataclasses import replace

from games.language.plain.choices import Choices
from games.language.plain.sense import Doubt, Meaning, Situation
from games.rules.state import Owed

M = Meaning
YESES = ("yes", "okay", "permit")
NOES = ("no", "never", "unwilling")


def _nods(yes: Meaning, no: Meaning) -> dict[str, Meaning]:
    return dict.fromkeys(YESES, yes) | dict.fromkeys(NOES, no)


def _either(one: Meaning, other: Meaning) -> dict[Meaning, Meaning]:
    return {one: other, other: one}


CONSENT = Choices(
    explicit=dict.fromkeys(("consent", "accept", "permit"), M.CONSENT)
    | dict.fromkeys(("refuse", "unwilling", "spare_me"), M.REFUSE),
    nods=dict.fromkeys(("yes", "okay", "eager", "join"), M.CONSENT)
    | dict.fromkeys(("no", "never", "pass"), M.REFUSE),
    opposites=_either(M.CONSENT, M.REFUSE),
    faint=frozenset({"pass"}),
    asking=frozenset({"spare_me"}),
    grave=frozenset({M.CONSENT}),
    idle=frozenset({"own_name", "noted"}),
)
# "No way" and "go ahead" can each mean either answer to a challenge.
ANSWER = Choices(
    explicit=dict.fromkeys(("accept", "fight", "eager"), M.ACCEPT) | {"back_down": M.BACK_DOWN},
    nods=dict.fromkeys(("yes", "okay", "join"), M.ACCEPT)
    | dict.fromkeys(("no", "unwilling", "pass", "refuse"), M.BACK_DOWN),
    opposites=_either(M.ACCEPT, M.BACK_DOWN),
    faint=frozenset({"okay", "no", "unwilling", "pass", "refuse"}),
    idle=frozenset({"own_name", "noted", "never", "permit"}),
)
SIDE = Choices(
    explicit={"ally": M.ALLY, "support": M.SUPPORT}
    | dict.fromkeys(("stay_out", "pass", "without_me"), M.PASS),
    nods=dict.fromkeys(("no", "unwilling", "nothing"), M.PASS),
    faint=frozenset({"no", "unwilling", "nothing"}),
    idle=frozenset({"own_name", "favour", "against", "yes", "okay", "never"}),
)
RESCUE = Choices(
    explicit={"save": M.SACRIFICE, "give_steps": M.SACRIFICE}
    | dict.fromkeys(("abandon", "pass", "unwilling", "refuse"), M.PASS),
    nods=dict.fromkeys(("yes", "okay", "steps"), M.SACRIFICE) | {"no": M.PASS, "never": M.PASS},
    opposites=_either(M.SACRIFICE, M.PASS),
    faint=frozenset({"okay", "steps", "never"}),
    grave=frozenset({M.SACRIFICE}),
    idle=frozenset({"own_name", "noted", "against"}),
)
PUBLISHING = Choices(
    explicit={"publish": M.PUBLIC_YES, "keep_private": M.PUBLIC_NO},
    nods=_nods(M.PUBLIC_YES, M.PUBLIC_NO)
    | {"consent": M.PUBLIC_YES, "refuse": M.PUBLIC_NO, "credit": M.PUBLIC_YES},
    opposites={M.PUBLIC_YES: M.PUBLIC_NO},
    faint=frozenset({"okay"}),
    grave=frozenset({M.PUBLIC_YES}),
    idle=frozenset({"noted", "anonymous"}),
)
# Beside another question, a bare yes or no could be about either.
PUBLISHING_TOO = Choices(
    explicit=PUBLISHING.explicit,
    opposites=PUBLISHING.opposites,
    grave=PUBLISHING.grave,
    idle=PUBLISHING.tags - PUBLISHING.explicit.keys(),
)
CAST = Choices(
    explicit=dict.fromkeys(("decline", "pass", "unwilling", "refuse", "without_me"), M.DECLINE)
    | {"leave": M.DECLINE, "join": M.YES},
    nods=_nods(M.YES, M.DECLINE) | {"eager": M.YES, "accept": M.YES},
    opposites={M.YES: M.DECLINE},
    faint=frozenset({"no", "never"}),
    grave=frozenset({M.DECLINE}),
)
FRAME = Choices(
    explicit=dict.fromkeys(("pass", "hand_on", "without_me"), M.PASS),
    nods=dict.fromkeys(("no_idea", "nothing", "unwilling"), M.PASS),
    faint=frozenset({"no_idea", "nothing", "unwilling"}),
    asking=frozenset({"hand_on"}),
)
PLAY = Choices(
    explicit=dict.fromkeys(("done", "pass", "close", "without_me"), M.DONE),
    nods={"nothing": M.DONE, "no_idea": M.DONE},
    faint=frozenset({"nothing", "no_idea"}),
    idle=frozenset({"keep_open"}),
)
CLOSE = Choices(
    explicit=dict.fromkeys(("close", "done"), M.CLOSE),
    nods=dict.fromkeys(("nothing", "pass"), M.CLOSE),
    faint=frozenset({"nothing", "pass"}),
    idle=frozenset({"keep_open"}),
)
CREDITS = Choices(
    explicit=dict.fromkeys(("done", "pass", "no_image", "no_idea"), M.PASS),
    nods={"nothing": M.PASS},
    faint=frozenset({"nothing"}),
)
CREDITS_ALONE = replace(
    CREDITS, nods=dict.fromkeys(("nothing", "no"), M.PASS), faint=frozenset({"nothing", "no"})
)
QUESTIONS = {
    Owed.CONSENT: CONSENT,
    Owed.ANSWER: ANSWER,
    Owed.SIDE: SIDE,
    Owed.RESCUE: RESCUE,
    Owed.CAST: CAST,
    Owed.FRAME: FRAME,
    Owed.CLOSE: CLOSE,
    Owed.PLAY: PLAY,
    Owed.CREDITS: CREDITS,
}

# "Story, or a word to the table?" has no yes or no.
HELD = Choices(
    explicit={"post": M.POST_HELD, "was_talk": M.HELD_IS_TALK, "drop": M.DROP_HELD},
    opposites=_either(M.POST_HELD, M.HELD_IS_TALK),
    idle=frozenset({"no", "noted", *YESES}),
)
# But a mail that only quotes held words asks whether to post them.
POST_OR_NOT = replace(HELD, nods=dict.fromkeys(YESES, M.POST_HELD), faint=frozenset(YESES))
YES_OR_NO = Choices(
    explicit={"confirm": M.YES, "drop": M.NO},
    nods=_nods(M.YES, M.NO),
    opposites={M.YES: M.NO},
    faint=frozenset(YESES),
    grave=frozenset({M.YES}),
)
LISTING = Choices(
    explicit={"list_it": M.YES, "drop": M.NO},
    nods=_nods(M.YES, M.NO),
    opposites={M.YES: M.NO},
)
STOP_OR_LEAVE = Choices(
    explicit={"stop_mail": M.STOP_MAIL, "only_mail": M.STOP_MAIL, "leave": M.LEAVE}
    | {"only_leave": M.LEAVE, "stay": M.NO, "drop": M.NO},
    nods={"no": M.NO},
    faint=frozenset({"no"}),
    grave=frozenset({M.LEAVE}),
    idle=frozenset({"yes", "okay"}),
)
QUESTIONS_BACK = {
    Doubt.STORY_OR_TALK: HELD,
    Doubt.CONFIRM: YES_OR_NO,
    Doubt.LIMIT: LISTING,
    Doubt.STOP_OR_LEAVE: STOP_OR_LEAVE,
}


def open_questions(situation: Situation) -> dict[Owed, Choices]:
    questions = QUESTIONS if situation.publishing else QUESTIONS | {Owed.CREDITS: CREDITS_ALONE}
    return {owed: choices for owed, choices in questions.items() if owed in situation.asked}
