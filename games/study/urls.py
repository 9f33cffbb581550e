"""The pages for studying, playing and learning."""

from django.urls import path

from games.study import views

urlpatterns = [
    path("games/<id:pk>/study/", views.study_game, name="study"),
    path("play/", views.play, name="play"),
    path("learn/", views.learn, name="learn"),
    path("learn/drills/", views.drills, name="drills"),
]
