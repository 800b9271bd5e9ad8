from django.urls import include, path

from games.views import (
    composer,
    consent,
    feeds,
    film,
    former_posts,
    foyer,
    join,
    moves,
    new_film,
    poster,
    posts,
    recap,
    shelf,
    story,
    way_in,
)

one_film = [
    path("", film.film, name="film"),
    path("live/", film.live, name="film_live"),
    path("play/<token>/", way_in.way_in, name="way_in"),
    path("story/", story.story, name="story"),
    path("recap/", recap.recap, name="recap"),
    path("download.<slug:format_name>", story.download, name="download"),
    path("dice/", story.dice, name="dice"),
    path("public/", consent.consent, name="consent"),
    path("move/", moves.move, name="move"),
    path("invite/", moves.invite, name="invite"),
    path("read/", composer.read, name="mark_read"),
    path("autosave/", composer.autosave, name="autosave"),
    path("preview/", composer.preview, name="preview"),
    path("compose/", composer.prepare, name="compose"),
    path("held/<int:draft>/send/", moves.send_draft, name="send_draft"),
    path("held/<int:draft>/edit/", composer.edit_draft, name="edit_draft"),
    path("held/<int:draft>/discard/", composer.discard_draft, name="discard_draft"),
    path("posts/<int:number>/", posts.post, name="post"),
    path("posts/<int:number>/edit/", posts.edit, name="edit_post"),
]

one_story = [
    path("", story.public_story, name="public_story"),
    path("thread/", story.public_thread, name="public_thread"),
    path("dice/", story.public_dice, name="public_dice"),
    path("download.<slug:format_name>", story.public_download, name="public_download"),
    path("poster.jpg", poster.poster, {"size": "cover"}, name="poster"),
    path("poster-small.jpg", poster.poster, {"size": "small"}, name="small_poster"),
    path("poster-wide.jpg", poster.poster, {"size": "wide"}, name="wide_poster"),
    path("feed.atom", feeds.film, name="story_feed"),
]

urlpatterns = [
    path("", foyer.front, name="front"),
    path("how-to-play/", foyer.how_to_play, name="how_to_play"),
    path("films/", foyer.my_films, name="my_films"),
    path("films/new/", new_film.new_film, name="new_film"),
    path("films/search/", shelf.search_my_films, name="search_my_films"),
    path("films/left/<int:seat>/", consent.former_consent, name="former_consent"),
    path("films/left/<int:seat>/posts/", former_posts.former_posts, name="former_posts"),
    path("stories/", shelf.shelf, name="shelf"),
    path("stories/feed.atom", feeds.shelf, name="shelf_feed"),
    path("stories/<slug:slug>/", include(one_story)),
    path("films/<slug:slug>/", include(one_film)),
    path("join/<slug:token>/", join.join, name="join"),
]
