from games.models.desk import Desk
from games.models.film import Event, Game, Seat, Subject
from games.models.mail import Letter, Notice
from games.models.posts import Draft, Post, Revision, Submission
from games.models.search import Vocabulary
from games.models.waits import Heartbeat, Wait

__all__ = [
    "Desk",
    "Draft",
    "Event",
    "Game",
    "Heartbeat",
    "Letter",
    "Notice",
    "Post",
    "Revision",
    "Seat",
    "Subject",
    "Submission",
    "Vocabulary",
    "Wait",
]
