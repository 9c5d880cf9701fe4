from django.urls import include, path

from classroom.gradebook.views import book
from quiz.marks.views import courses, files, quizzes

app_name = "marks"

# Each takes a course, or a course and a quiz.
_files = [
    path("download.<slug:extension>", files.download, name="download"),
    path("template/", files.upload, name="upload"),
    path("template/<int:upload_id>/", files.preview, name="preview"),
]
_quiz = [
    path("", quizzes.marks, name="quiz"),
    path("close/", quizzes.close, name="close"),
    path("reopen/", quizzes.reopen, name="reopen"),
    path("attendance/", quizzes.attendance, name="attendance"),
    path("newcomers/", quizzes.enrol, name="enrol"),
    path("turns/<int:number>/", quizzes.turn, name="turn"),
    path("students/<int:number>/", quizzes.student, name="student"),
    path("students/<int:number>/group/", quizzes.move, name="move"),
]

# The gradebook answers at these first. They are here so that their released names still reverse.
_released = [
    path("courses/<int:course_id>/marks/", book.book, name="gradebook"),
    path("courses/<int:course_id>/marks/", include(_files)),
    path("courses/<int:course_id>/my-marks/", book.mine, name="mine"),
]

urlpatterns = [
    *_released,
    path("courses/<int:course_id>/marks/<int:quiz_id>/", include([*_quiz, *_files])),
    path("courses/<int:course_id>/insights/", courses.insights, name="insights"),
]
