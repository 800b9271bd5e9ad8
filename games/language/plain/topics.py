"""Recognises the common questions about the game, and answers them."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.language.plain.phrasebook import phrasebook
from games.language.plain.sense import Topic
from games.language.plain.sentences import Sentence

MOST_TOPICS = 3
SENTENCES_READ = 20


def find_topics(talk: Sequence[Sentence]) -> tuple[Topic, ...]:
    """Returns what the talk asks about. A firm pattern counts outside a question too."""
    topics = [
        Topic(match.tag)
        for sentence in talk[:SENTENCES_READ]
        for match in sorted(phrasebook().topics.find(sentence.words[:60]))
        if match.firm or sentence.has_question_mark or sentence.cues & {"asking", "wondering"}
    ]
    return tuple(dict.fromkeys(topics))[:MOST_TOPICS]


def answer_to(topic: Topic) -> str:
    """Returns a short answer in the reader's language."""
    return {
        Topic.SIDES: _(
            "If you stand with someone as their ally, your character helps in the scene: you roll "
            "for that side, and your pawn wins or loses a step with it. To support is to root for "
            "a player as audience: they roll your die, and your pawn stays put. If your character "
            "isn't involved, you can stay out."
        ),
        Topic.LOSING: _(
            "If you lose a roll, you and your allies move one step toward the zombies, and the "
            "winners one toward escape. A character dies only on the zombies' space, and even "
            "then another player can save them."
        ),
        Topic.BACKING_DOWN: _(
            "If you accept a challenge, the dice decide. If you back down, the challenger gets "
            "their way without a roll, and no pawn moves, unless your film has the house rule that "
            "backing down loses."
        ),
        Topic.CHALLENGING: _(
            "When your character and another in the scene want different things, write “I "
            "challenge”, their name, and what is at stake. They accept or back down, and the "
            "others take sides."
        ),
        Topic.ZOMBIES: _(
            "The zombies can be challenged only on the turn of a player who has lost their "
            "character and plays them. Until then, just tell how you deal with them; dice are for "
            "when two characters want different things."
        ),
        Topic.DICE: _(
            "We roll for you, once the challenge is accepted and everyone has chosen a side. The "
            "highest single die wins, and whoever threw it tells how. On a tie the zombies advance."
        ),
        Topic.BOARD: _(
            "All pawns stand on one track, between the zombies and escape. Winning a roll takes "
            "you a step toward escape, and losing one a step back. The zombies advance once a "
            "round, and on every tie."
        ),
        Topic.SACRIFICE: _(
            "In a sacrifice you step toward the zombies, and another character gets as many steps "
            "away from them. If that puts you on the zombies' space, your own character dies "
            "unless somebody saves you. You never have to."
        ),
        Topic.PERIL: _(
            "A scene may open with your character in trouble only if you agree. Saying yes moves "
            "no pawn and can't kill them. If you say no, the scene is framed anew."
        ),
        Topic.DEAD: _(
            "You are never out of the game. A character dies only on the zombies' space, if nobody "
            "saves them. Their player still frames scenes, writes and takes sides, and on their "
            "own turn can play the zombies."
        ),
        Topic.TURN: _(
            "The turn goes round the table, and whoever has it opens a scene. In a scene everybody "
            "writes, in any order. Whenever we need something from you, we mail you and ask. Write "
            "“recap” to see where things stand."
        ),
        Topic.IN_SCENE: _(
            "Everyone is in a scene, unless its opening has a line with just names, such as “Only "
            "Ruth and Bob are here.” You can write in any scene, and until the dice are rolled "
            "your character can walk in: write “I enter the scene”."
        ),
        Topic.FRAMING: _(
            "To frame a scene, write how it opens: where, when, who is there and what is going on. "
            "A sentence or two will do. If you have no idea, write “I pass”."
        ),
        Topic.CLOSING: _(
            "A scene ends after a roll has been narrated, or when the player who opened it writes "
            "“end scene” and the others have had their say. If you have nothing to add, just say "
            "so."
        ),
        Topic.CHARACTER: _(
            "Make up anyone who could be there: a name and a sentence or two about them are "
            "enough. There are no numbers or skills to choose."
        ),
        Topic.CARDS: _(
            "The cards are only there to give you ideas for your character. Use them or ignore "
            "them; no rule looks at them."
        ),
        Topic.DEADLINES: _(
            "Each question says by when to answer, and what happens if you don't; the film then "
            "goes on without you. Write “I need more time” for one extension, or “away until "
            "Monday” to let the others play on."
        ),
        Topic.DURATION: _(
            "At a day for each move, a film takes some weeks, and less if people answer sooner. A "
            "few lines whenever we ask are enough."
        ),
        Topic.PLAYERS: _(
            "A film has three to six players, whom the host invites. The film's page lists them, "
            "and “recap” mails you the cast."
        ),
        Topic.BEGINNER: _(
            "You don't need to know any rules or zombie films. Together you make up a story, and "
            "each mail says what it needs from you. Just reply in your own words."
        ),
        Topic.LANGUAGE: _(
            "You can write in English or German. For our mails in German, reply with “Deutsch”; "
            "for English, with “English”."
        ),
        Topic.NAME: _(
            "To rename your character, reply with “/character” and the new name. To change your "
            "own name, reply with “/name” and the name."
        ),
        Topic.EDITING: _(
            "Write “undo” to take back your last post, until others have built on it. To reword a "
            "post, reply with “/edit” and its number, and the new text below."
        ),
        Topic.TABLE_TALK: _(
            "Just write to the others as you would anyway: questions and chat go to the table, and "
            "stay out of the story. To be sure, start the paragraph with “OOC:”."
        ),
        Topic.LESS_MAIL: _(
            "Reply with “/mail daily” to get the news once a day, or with “/mail owed” to hear "
            "from us only when it is your move."
        ),
        Topic.PUBLISHING: _(
            "A film is private unless all its players agree that anyone may read it. Even then "
            "only your character is named, unless you ask to be credited. You can take your yes "
            "back at any time."
        ),
    }[topic]
