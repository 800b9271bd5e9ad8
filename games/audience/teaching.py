"""The game in five lines, and the list of commands, for mail and pages alike."""

from django.utils.translation import gettext as _

from games.lexicon.verbs import Verb, spell


def five_lines() -> list[str]:
    return [
        _("We tell a zombie film together. Each of us plays one ordinary person, and nobody wins."),
        _("In turn, each player frames a scene. Everyone then writes what their character does."),
        _("When two characters want different things, one challenges the other, and dice decide."),
        _("Winners move toward Escape, losers toward the zombies, who come closer every round."),
        _("Whoever is caught dies, unless another gives up ground for them. The dead play on."),
    ]


def sample_character() -> str:
    """A reply that casts a character, in plain words."""
    about = _(
        "The town's vet, 58, still in her rubber boots. She trusts animals more than "
        "people, and her daughter has not answered the phone since noon."
    )
    return f"Ruth Okafor. {about}"


def phrases() -> list[tuple[str, str]]:
    """What a player can say at any time, each with what it does."""
    return [
        (_("Recap"), _("the cast and the story so far")),
        (_("Undo"), _("takes back what you last posted")),
        (_("My next scene"), _("the framing below it is played when your turn comes")),
        (_("If challenged, I accept"), _("we answer for you, in this scene")),
        (_("Away until Monday"), _("the others play on without you")),
        (_("Stop mailing me"), _("we ask whether you want less mail, or to leave")),
    ]


def commands() -> list[tuple[str, list[tuple[str, str]]]]:
    """Topics, each with its commands and their meanings."""
    who, card, date = _("WHO"), _("CARD"), _("[until DATE]")
    setting_up = [
        (spell(Verb.CHARACTER, _("[Name]")), _("cast your character, described below it")),
        (spell(Verb.DRAW), _("draw another card")),
        (spell(Verb.DISCARD, card), _("put a card back")),
        (spell(Verb.TRADE, card, spell(Verb.WITH)[1:], who), _("offer a card in trade")),
        (spell(Verb.KEEP), _("refuse a card that you are offered")),
        (spell(Verb.AVOID), _("subjects to leave out, one a line; anonymous")),
        (spell(Verb.OFFSCREEN), _("subjects to keep off screen; anonymous")),
        (spell(Verb.UNAVOID), _("take a subject of yours off the list; anonymous")),
        (spell(Verb.SETTING), _("propose another setting; the host changes it")),
    ]
    hosting = [
        (spell(Verb.BEGIN), _("begin with those who have cast")),
        (spell(Verb.TITLE, _("NEW TITLE")), _("rename the film")),
        (f"{spell(Verb.SETTING)}, {spell(Verb.OPENING)}", _("replace it with the words below it")),
        (spell(Verb.ADOPT, "N"), _("adopt the setting that post N proposes")),
        (spell(Verb.STARTER, who), _("choose who has the first turn")),
        (
            spell(Verb.INVITE, _("ADDRESS [for WHO]")),
            _("invite someone, correct an invitation, or offer a free seat"),
        ),
        (spell(Verb.REMOVE, who), _("withdraw an invitation, or remove a player before the start")),
        (f"{spell(Verb.LINK)}, {spell(Verb.NEWLINK)}", _("get the join link, or a new one")),
        (spell(Verb.PACE, "12h"), _("change the pace")),
        (spell(Verb.CHAT, _("WEBHOOK|test|off")), _("the table's Discord or Slack channel")),
        (spell(Verb.HOST, who), _("hand over the hosting")),
        (spell(Verb.CANCEL), _("call off a film that has not begun")),
    ]
    scenes = [
        (spell(Verb.FRAME, _("[Title]")), _("frame a scene, described below it")),
        (spell(Verb.WITH, f"{who}, {who}"), _("with a framing: who is in the scene")),
        (spell(Verb.PERIL, who), _("with a framing: whose character starts in trouble")),
        (f"{spell(Verb.CONSENT)}, {spell(Verb.REFUSE)}", _("answer a framing")),
        (spell(Verb.ENTER), _("bring your character into the scene")),
        (f"{spell(Verb.DONE)}, {spell(Verb.CLOSE)}", _("let the scene end")),
        (spell(Verb.PASS), _("decline what you were asked")),
        (spell(Verb.NARRATE), _("the narration that you owe, or one of your gaps")),
    ]
    conflicts = [
        (spell(Verb.CHALLENGE, who), _("start a conflict, with the stakes below it")),
        (f"{spell(Verb.ACCEPT)}, {spell(Verb.BACKDOWN)}", _("answer a challenge")),
        (spell(Verb.ALLY, who), _("your character helps them; your pawn moves too")),
        (spell(Verb.SUPPORT, who), _("root for them as audience, and lend your die")),
        (spell(Verb.SACRIFICE, 1, _("for"), who), _("fall back, to move them up as far")),
        (
            spell(Verb.ORDER),
            _("standing orders: accept, backdown, pass, support WHO, norescue, consent, clear"),
        ),
    ]
    ahead = [
        (spell(Verb.NEXT, _("[Title]")), _("your framing, below it, played when your turn comes")),
        (spell(Verb.IFWIN), _("your narration, below it, played if the win is yours to tell")),
        (
            spell(Verb.AHEAD),
            _("for this scene: accept, backdown, ally WHO, support WHO, pass, clear"),
        ),
    ]
    posts = [
        (spell(Verb.OOC), _("table talk; with a post's number, take your post out of the story")),
        (spell(Verb.UNDO), _("take back your last message, until others have built on it")),
        (spell(Verb.EDIT, "N"), _("replace the words of your post N with those below it")),
        (spell(Verb.LITTER), _("final cut: list sign-offs, chatter and the like")),
        (spell(Verb.DROP, "N"), _("final cut: drop post N from the book")),
        (spell(Verb.TRIM, "N", '"…"'), _("final cut: take these words out of post N")),
        (spell(Verb.RESTORE, "N"), _("final cut: take back the cuts to post N")),
        (spell(Verb.RETITLE, "N", _("[Title]")), _("final cut: title the scene that post N opens")),
        (spell(Verb.BLURB), _("final cut: the book's blurb, below it")),
        (spell(Verb.EDITOR, who), _("final cut: the host names an editor")),
        (spell(Verb.POST), _("try your held message again")),
        (spell(Verb.XCARD, "N"), _("hide post N at once; anonymous")),
        (spell(Verb.OBJECT, "N"), _("object to post N; it is struck if all others do")),
        (spell(Verb.VETO, "N", _("SPACE")), _("strike a post whose zombies need a higher space")),
        (spell(Verb.ZOMBIES, _("SPACE")), _("with a story post: cite a space of the board")),
        (spell(Verb.OVERRULE, "N"), _("with a story post: overrule post N")),
        (spell(Verb.REWRITE, "N"), _("rewrite your struck post")),
    ]
    table = [
        (f"{spell(Verb.STATUS)}, {spell(Verb.HELP)}", _("how things stand, and this list")),
        (spell(Verb.RECAP), _("the cast and the story so far")),
        (spell(Verb.EXTEND), _("give the open waits one more pace")),
        (f"{spell(Verb.PAUSE, date)}, {spell(Verb.RESUME)}", _("stop and start all clocks")),
        (spell(Verb.AWAY, date), _("let the others play on without you")),
        (
            spell(Verb.PUBLIC, _("yes [as NAME]|no")),
            _("let anyone read the film, for as long as all agree"),
        ),
        (spell(Verb.SHARE, _("yes|no")), _("share the film by a secret link, if all agree")),
        (spell(Verb.COMMENTS, _("on|off|remove N")), _("readers' comments on a public film")),
        (spell(Verb.SEQUEL, _("[Title]")), _("after the credits: invite this table to a new film")),
        (spell(Verb.SURVIVOR), _("in a sequel: bring back your character who escaped")),
        (spell(Verb.CHAT, _("story yes|no")), _("story text in the chat channel, if all agree")),
        (spell(Verb.CHAT, "id 123…"), _("be mentioned in the chat channel on your move")),
        (spell(Verb.QUIT), _("leave the film for good")),
    ]
    strangers = [
        (spell(Verb.TABLES, _("[on|off]")), _("the open tables, or mail about new ones")),
        (
            ", ".join([spell(Verb.LIST, _("[2] [anyone]")), spell(Verb.UNLIST)]),
            _("the host lists free seats among the open tables"),
        ),
        (
            f"{spell(Verb.ADMIT, who)}, {spell(Verb.TURNAWAY, who)}",
            _("answer a request for a seat"),
        ),
        (spell(Verb.REMOVE, who), _("in a running film: remove a player, if all others agree")),
        (f"{spell(Verb.BLOCK, who)}, {spell(Verb.UNBLOCK, who)}", _("never sit with them again")),
        (spell(Verb.REPORT, "N"), _("tell the moderators, below it, what is wrong with post N")),
    ]
    yourself = [
        (spell(Verb.NAME), _("your own name")),
        (spell(Verb.LANGUAGE, "en|de"), _("the language of your mail and pages")),
        (spell(Verb.TIMEZONE, "Europe/Berlin"), _("your time zone")),
        (spell(Verb.QUIET, "22:00-08:00"), _("hours in which no deadline of yours falls")),
        (spell(Verb.DAYSOFF), _("weekdays on which no deadline of yours falls")),
        (spell(Verb.MAIL, "all|bundled|daily|owed|off"), _("how much mail you get")),
        (spell(Verb.RECEIPTS, "on|off"), _("an answer to each of your replies")),
        (spell(Verb.REVOKE), _("make replies to your earlier mails stop counting")),
    ]
    return [
        (_("Setting up"), setting_up),
        (_("Scenes"), scenes),
        (_("Conflicts"), conflicts),
        (_("Writing ahead"), ahead),
        (_("Posts"), posts),
        (_("The table"), table),
        (_("Hosting"), hosting),
        (_("Strangers"), strangers),
        (_("Yourself"), yourself),
    ]
