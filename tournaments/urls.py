from django.urls import include, path

from tournaments.views import planning, playing

app_name = "tournaments"

_of_a_course = [
    path("", planning.tournaments, name="list"),
    path("new/", planning.new, name="new"),
    path("<int:tournament_id>/", playing.live, name="live"),
    path("<int:tournament_id>/edit/", planning.edit, name="edit"),
    path("<int:tournament_id>/projector/", playing.projector, name="projector"),
    path("<int:tournament_id>/enter/", playing.enter, name="enter"),
    path("<int:tournament_id>/withdraw/", playing.withdraw, name="withdraw"),
    path("<int:tournament_id>/start/", playing.start, name="start"),
    path("<int:tournament_id>/end/", playing.end, name="end"),
]

urlpatterns = [path("courses/<int:course_id>/tournaments/", include(_of_a_course))]
