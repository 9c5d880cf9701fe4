from django.urls import include, path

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

urlpatterns = [
    path("courses/<int:course_id>/marks/", courses.gradebook, name="gradebook"),
    path("courses/<int:course_id>/marks/", include(_files)),
    path("courses/<int:course_id>/marks/<int:quiz_id>/", include([*_quiz, *_files])),
    path("courses/<int:course_id>/my-marks/", courses.mine, name="mine"),
    path("courses/<int:course_id>/insights/", courses.insights, name="insights"),
]
