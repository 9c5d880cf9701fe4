from django.urls import include, path

from quiz.marks.api import views

_files = [
    path("download/<slug:extension>/", views.Download.as_view()),
    path("template/", views.Fill.as_view()),
    path("template/preview/", views.Preview.as_view()),
]
_quiz = [
    path("", views.QuizMarks.as_view()),
    path("turns/<int:number>/", views.Amend.as_view()),
    path("students/<int:number>/", views.SetMark.as_view()),
    path("attendance/", views.Attendance.as_view()),
    path("newcomers/", views.Enrol.as_view()),
    path("close/", views.Close.as_view()),
    path("reopen/", views.Reopen.as_view()),
]

urlpatterns = [
    path("courses/<int:course_id>/quizzes/<int:quiz_id>/marks/", include([*_quiz, *_files])),
    path("courses/<int:course_id>/gradebook/", views.CourseGradebook.as_view()),
    path("courses/<int:course_id>/my-marks/", views.OwnMarks.as_view()),
    path("courses/<int:course_id>/insights/", views.CourseInsights.as_view()),
]
