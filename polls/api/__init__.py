"""Polls over HTTP. The play itself is at /tables/<table>/, like any game's."""

from django.urls import include, path

from polls.api import views

_of_a_course = [
    path("", views.Polls.as_view()),
    path("<int:poll_id>/", views.OnePoll.as_view()),
    path("<int:poll_id>/code/", views.Code.as_view()),
    path("<int:poll_id>/door/", views.Door.as_view()),
    path("<int:poll_id>/marking/", views.Marking.as_view()),
    path("<int:poll_id>/questions/", views.Questions.as_view()),
    path("<int:poll_id>/questions/<int:number>/", views.OneQuestion.as_view()),
    path("<int:poll_id>/questions/<int:number>/settle/", views.Settle.as_view()),
    path("<int:poll_id>/results/", views.Results.as_view()),
    path("<int:poll_id>/results.xlsx", views.Workbook.as_view()),
    path("<int:poll_id>/answers/<int:place_id>/", views.Answers.as_view()),
]
urlpatterns = [
    path("courses/<int:course_id>/polls/", include(_of_a_course)),
    path("poll-guests/", views.Guests.as_view()),
]
