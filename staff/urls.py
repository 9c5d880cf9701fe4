from django.urls import path

from staff import views

app_name = "moderation"
urlpatterns = [
    path("report/", views.report, name="report"),
    path("account/moderation/", views.standing, name="standing"),
    path("account/moderation/read/", views.acknowledge, name="acknowledge"),
    path("account/moderation/unblock/<int:user_id>/", views.unblock, name="unblock"),
]
