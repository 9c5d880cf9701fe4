from django.urls import path

from accounts.ledger import views

app_name = "ledger"
urlpatterns = [path("credits/", views.statement, name="statement")]
