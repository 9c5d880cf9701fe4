from django.urls import include, path

from take6.teams import views

app_name = "teams"

_of_a_course = [
    path("", views.teams, name="list"),
    path("sizes/", views.set_sizes, name="sizes"),
    path("new/", views.found, name="found"),
    path("join/", views.join, name="join"),
    path("leave/", views.leave, name="leave"),
    path("token/", views.token, name="token"),
    path("remove/<int:place_id>/", views.remove, name="remove"),
]

urlpatterns = [path("courses/<int:course_id>/teams/", include(_of_a_course))]
