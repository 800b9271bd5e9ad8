from games.models.desk import Desk
from games.models.film import Event, Game, Seat, Subject
from games.models.mail import Letter, Notice
from games.models.moderation import Ejection, Removal, Report
from games.models.posts import Draft, Post, Revision, Submission
from games.models.search import Vocabulary
from games.models.waits import Heartbeat, Wait

__all__ = [
    "Desk",
    "Draft",
    "Ejection",
    "Event",
    "Game",
    "Heartbeat",
    "Letter",
    "Notice",
    "Post",
    "Removal",
    "Report",
    "Revision",
    "Seat",
    "Subject",
    "Submission",
    "Vocabulary",
    "Wait",
]
