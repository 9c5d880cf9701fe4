from django.urls import path

from classroom.check_in import views

app_name = "check_in"

urlpatterns = [
    # Short, for a coarse QR code that scans from the back row.
    path("q/", views.check_in, name="form"),
    path("q/<slug:code>/", views.check_in, name="scanned"),
]
