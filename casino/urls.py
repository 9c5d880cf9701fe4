from django.urls import path

from casino import views

app_name = "casino"
urlpatterns = [
    path("casino/", views.home, name="home"),
    path("casino/rules/", views.rules, name="rules"),
    path("casino/results/", views.results, name="results"),
    path("casino/ranking/", views.ranking, name="ranking"),
    path("casino/rounds/<int:table>/<int:number>/", views.check_round, name="round"),
    path("courses/<int:course_id>/casino/", views.course_limits, name="limits"),
    path("courses/<int:course_id>/casino/hours/<int:hours_id>/", views.reopen_hours, name="reopen"),
    path("courses/<int:course_id>/ranking/", views.course_ranking, name="course_ranking"),
]
