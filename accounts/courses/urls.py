from django.urls import path

from accounts.courses.views import courses

app_name = "courses"
urlpatterns = [
    path("courses/<int:course_id>/", courses.overview, name="course"),
    path("join/", courses.join, name="join"),
    path("join/<slug:code>/", courses.join, name="join_course"),
]
