from django.urls import path

from take6 import views

app_name = "take6"
urlpatterns = [path("take6/rules/", views.rules_page, name="rules")]
