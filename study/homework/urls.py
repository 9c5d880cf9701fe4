from django.urls import include, path

from study.homework.views import deadlines, doing, following, planning

app_name = "homework"

_of_a_course = [
    path("", doing.listing, name="list"),
    path("new/", planning.new, name="new"),
    path("make-up/<int:column_id>/", planning.make_up, name="make_up"),
    path("make-up/<int:column_id>/prepare/", planning.prepare_make_up, name="prepare_make_up"),
    path("<int:homework_id>/", doing.page, name="page"),
    path("<int:homework_id>/edit/", planning.edit, name="edit"),
    path("<int:homework_id>/dates/", following.dates, name="dates"),
    path("<int:homework_id>/students/<int:place_id>/", following.student, name="student"),
    path("<int:homework_id>/questions/<int:number>/", following.correct, name="correct"),
    path("<int:homework_id>/attempts/<int:attempt_id>/", doing.attempt, name="attempt"),
]

urlpatterns = [
    path("courses/<int:course_id>/homework/", include(_of_a_course)),
    path("deadlines/", deadlines.deadlines, name="deadlines"),
    path("calendar/<slug:secret>.ics", deadlines.feed, name="feed"),
]
