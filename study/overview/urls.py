from django.urls import path

from study.overview import views

app_name = "overview"
urlpatterns = [
    path("courses/<int:course_id>/progress/", views.progress, name="progress"),
    path("courses/<int:course_id>/progress/go-over/", views.go_over, name="go_over"),
]
