from django.urls import path

from config.laptop import views

app_name = "laptop"
urlpatterns = [
    path("computer/", views.computer, name="computer"),
    path("computer/phones/", views.set_phones, name="phones"),
    path("computer/back-up/", views.back_up, name="back_up"),
    path("computer/backup/", views.download, name="download"),
    path("computer/restore/", views.restore, name="restore"),
]
