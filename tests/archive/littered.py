"""A film of six as people really play it: with sign-offs, chatter, a gap and ties."""

from itertools import cycle

from games.actions import markup, play, posts
from games.door.moment import Moment
from games.models import Post
from zombiecinema.accounts.models import Player

PLAYERS = ["Ann Weber", "Jens Becker", "Priya", "Tom", "Marie", "Sam"]
CAST = [
    "Ruth Okafor\nNight manager of the diner. She counts the spoons.",
    "Bob\nDrives the bread van, and has never once been early.\n\nCheers,\nJens",
    "Zoë\nSeventeen, and not supposed to be out.",
    "Father Dunne\nHe came in for pie and stayed for eleven years.",
    "Émile\nThe cook. He sleeps in the storeroom.",
    "Bartholomew Featherstonehaughcholmondeleybottomworth\nA salesman, passing through.",
]
FRAMINGS = [
    "Closing Time\nThe lights go out along the street, one after another. Ruth locks the door.",
    "\nRain drums on the roof of the van. Something is scratching at the back doors.",
    "The Walk-In Freezer and What We Found Behind the Peas\n# Day Two\nFrost grows on the hinge.",
    "\nThe church hall smells of wet coats. Somebody has stacked the pews against the door.",
]
STORY = [
    "Bob puts the crate down. “F**k this,” he says, “and f**k the bread.”\n\nCheers,\nJens",
    "Sorry I'm late everyone, work has been crazy this week. Zoë climbs onto the counter and "
    "peers through the blinds.",
    "Dunne counts down.\n3. The bolt.\n2. The chain.\n1. The door.\n\nTom\nTel. 0171 2345678",
    "Is it my turn? Sorry guys, I'm not sure how the rules work here.",
    "The salesman opens his case. It is full of *very* small knives.\n\nSent from my iPhone",
]
TOLD = [
    "The door gives way, and for a moment nobody can breathe. Then Ruth swings the pan.",
    "They come over the counter like spilled milk. When it is over, the radio is still playing.",
    "The keys skid across the floor and stop at a bare grey foot.\n\nViele Grüße\nMarie",
]
# As release 0.1.0 stored it.
OLD_ASIDE = " ((my dentist moved me to Friday))"


def play_littered(table):
    """Plays it to the end without mail, which is most of the time that a move takes."""

    def say(number, text):
        game = table.game
        seat = game.seated()[number - 1]
        with play.taking(
            play.Message(seat, text, Moment.of(game.state, number)), lambda: True
        ) as o:
            assert not o.problem, (number, text, o.problem)
        table.clock.shift(5)

    for number, (name, sheet) in enumerate(zip(PLAYERS, CAST, strict=True), 1):
        Player.objects.filter(pk=table.player(number).pk).update(name=name)
        say(number, f"/character {sheet}")
    framings, told, story = cycle(FRAMINGS), cycle(TOLD), list(enumerate(STORY, 2))
    scenes = 0
    while (state := table.state).status != "finished":
        seat, kind = min(table.waits)
        rivals = [number for number in sorted(state.on_board) if number != seat]
        if kind == "frame" and seat in state.on_board and rivals:
            scenes += 1
            say(seat, f"/frame {next(framings)}")
            while story:
                number, text = story.pop(0)
                say(number, f"/story\n{text}")
            rival = rivals[scenes % len(rivals)]
            say(seat, f"/challenge {rival}\nWho gets the keys to the van?")
        elif kind == "narrate" and scenes == 1:
            table.wait(25)
        elif kind in ("narrate", "exit", "finale"):
            say(seat, f"/narrate\n{next(told)}")
        elif kind == "credits":
            say(seat, "/narrate\nThanks all, that was great fun.")
        else:
            say(seat, "/accept" if kind == "answer" else "/pass")
    first = Post.objects.filter(game=table.pk, kind="frame").earliest("number")
    text = first.text + OLD_ASIDE
    posts.reword(first, text, first.title, markup.render([text])[text])
    return table
