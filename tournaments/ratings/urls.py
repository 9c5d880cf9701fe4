from django.urls import path

from tournaments.ratings import views

app_name = "ratings"
urlpatterns = [
    path("courses/<int:course_id>/standings/", views.standings, name="standings"),
    path("players/<int:user_id>/", views.player, name="player"),
]
