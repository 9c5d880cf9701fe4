from django.urls import include, path

from take6.league import views

app_name = "league"

_of_a_course = [
    path("", views.leagues, name="list"),
    path("new/", views.plan, name="new"),
    path("<int:league_id>/", views.standings, name="standings"),
    path("<int:league_id>/edit/", views.plan, name="edit"),
    path("<int:league_id>/control/", views.control, name="control"),
    path("<int:league_id>/deals/<int:number>/", views.deal, name="deal"),
]

urlpatterns = [path("courses/<int:course_id>/leagues/", include(_of_a_course))]
