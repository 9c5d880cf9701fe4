from django.urls import include, path

from classroom.activities import views

app_name = "activities"

_of_a_course = [
    path("", views.activities, name="list"),
    path("<int:activity_id>/open/", views.open_draft, name="open"),
    path("<int:activity_id>/delete/", views.delete, name="delete"),
    path("<int:activity_id>/visitors/", views.visitors, name="visitors"),
    path("<int:activity_id>/waiting/", views.waiting, name="waiting"),
]

urlpatterns = [path("courses/<int:course_id>/activities/", include(_of_a_course))]
