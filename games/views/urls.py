from django.urls import include, path

from games.views import composer, film, foyer, join, moves, new_film, posts, story

one_film = [
    path("", film.film, name="film"),
    path("live/", film.live),
    path("story/", story.story, name="story"),
    path("download.<slug:format_name>", story.download),
    path("move/", moves.move),
    path("invite/", moves.invite),
    path("read/", composer.read),
    path("autosave/", composer.autosave),
    path("preview/", composer.preview),
    path("compose/", composer.prepare),
    path("held/<int:draft>/send/", moves.send_draft),
    path("held/<int:draft>/edit/", composer.edit_draft),
    path("held/<int:draft>/discard/", composer.discard_draft),
    path("posts/<int:number>/", posts.post),
    path("posts/<int:number>/edit/", posts.edit),
]

urlpatterns = [
    path("", foyer.front, name="front"),
    path("how-to-play/", foyer.how_to_play, name="how_to_play"),
    path("films/", foyer.my_films, name="my_films"),
    path("films/new/", new_film.new_film, name="new_film"),
    path("films/<slug:slug>/", include(one_film)),
    path("join/<slug:token>/", join.join, name="join"),
]
