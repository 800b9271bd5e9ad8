"""A practice film in its first scene, and the cookie that holds its seat."""

from tests.practice.learner import Learner
from tests.views.visitor import Visitor


class Returning(Learner):
    def __init__(self, home, cookie):
        Visitor.__init__(self, None, home)
        self.client.cookies["practice"] = cookie
        self.speak("en")
        self.reload()


def store(clock):
    learner = Learner()
    for _move in range(2):
        learner.follow_the_hint()
    return {"home": learner.home, "cookie": learner.client.cookies["practice"].value}


def check(clock, kept):
    learner = Returning(**kept)
    assert learner.game.status == "playing"
    assert learner.follow_hints().game.status == "finished"
