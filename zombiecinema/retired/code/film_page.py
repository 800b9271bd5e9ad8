"""What the film page no longer asks of its `Screen`."""

from games.views.screen import Screen


def _first_unread(screen: Screen) -> int | None:
    posts = (entry.post for entry in screen.entries if entry.post)
    theirs = (post.number for post in posts if post.seat_id != screen.seat_id)
    return next((number for number in theirs if number > screen.bookmark.post), None)


first_unread = property(_first_unread)
