from django.urls import include, path

from study.practice import views

_practice = [
    path("", views.home, name="home"),
    path("question/", views.question, name="question"),
    path("question/<int:question_id>/answer/", views.answer, name="answer"),
]

app_name = "practice"
urlpatterns = [path("courses/<int:course_id>/practice/", include(_practice))]
