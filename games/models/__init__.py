from games.models.ahead import WordsAhead
from games.models.channels import Chat, ChatSeat, Delivery, Device, PushKey
from games.models.cuts import Cut
from games.models.desk import Desk
from games.models.film import Event, Game, Seat, Subject
from games.models.gist import Gist
from games.models.mail import Letter, Notice
from games.models.moderation import Ejection, Removal, Report
from games.models.posts import Draft, Post, Revision, Submission
from games.models.readers import Applause, Comment, Digest, Following
from games.models.search import Vocabulary
from games.models.tables import (
    Listing,
    ListingKey,
    PersonalBlock,
    RemovalVote,
    SeatRequest,
    TableAlert,
)
from games.models.waits import Heartbeat, Wait

__all__ = [
    "Applause",
    "Chat",
    "ChatSeat",
    "Comment",
    "Cut",
    "Delivery",
    "Desk",
    "Device",
    "Digest",
    "Draft",
    "Ejection",
    "Event",
    "Following",
    "Game",
    "Gist",
    "Heartbeat",
    "Letter",
    "Listing",
    "ListingKey",
    "Notice",
    "PersonalBlock",
    "Post",
    "PushKey",
    "Removal",
    "RemovalVote",
    "Report",
    "Revision",
    "Seat",
    "SeatRequest",
    "Subject",
    "Submission",
    "TableAlert",
    "Vocabulary",
    "Wait",
    "WordsAhead",
]
