"""The pages for playing. A game's `key` is its id in the API."""

from django.urls import include, path

from games.live import lobby, views

one_game = [
    path("", views.page, name="live"),
    path("join/<slug:token>/", lobby.join, name="live-join"),
    path("state/", views.state, name="live-state"),
    path("turns/<id:index>/", views.past_turn),
    path("hint/", views.hint),
    path("review/", views.summary),
    path("record.ttn", views.record, name="live-record"),
    path("replay/", views.to_replay, name="live-replay"),
]

urlpatterns = [
    path("play/", lobby.play, name="play"),
    path("play/<slug:key>/", include(one_game)),
    path("games/<id:pk>/play-on/", lobby.play_on, name="play-on"),
]
