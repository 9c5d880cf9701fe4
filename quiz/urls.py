from django.urls import include, path

from quiz import views

app_name = "quiz"

_of_a_course = [
    path("", views.quizzes, name="list"),
    path("new/", views.new, name="new"),
    path("rehearse/", views.rehearse, name="rehearse"),
    path("<int:quiz_id>/", views.live, name="live"),
    path("<int:quiz_id>/edit/", views.edit, name="edit"),
    path("<int:quiz_id>/projector/", views.projector, name="projector"),
    path("<int:quiz_id>/phone/", views.try_phone, name="try_phone"),
    path("<int:quiz_id>/delete/", views.delete, name="delete"),
]

urlpatterns = [
    path("courses/<int:course_id>/quizzes/", include(_of_a_course)),
]
