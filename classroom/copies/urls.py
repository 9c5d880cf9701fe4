from django.urls import path

from classroom.copies import views

app_name = "copies"
urlpatterns = [
    path("courses/import/", views.take_in, name="import"),
    path("courses/<int:course_id>/settings/copy/", views.copy, name="copy"),
    path("courses/<int:course_id>/settings/export/", views.export, name="export"),
]
