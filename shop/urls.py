from django.urls import path

from shop import views

app_name = "shop"
urlpatterns = [
    path("shop/", views.catalogue, name="catalogue"),
    path("shop/<int:item_id>/buy-for/<int:price>/", views.buy, name="buy"),
    path("shop/<int:item_id>/wear/", views.wear, name="wear"),
    path("shop/<int:item_id>/take-off/", views.take_off, name="take_off"),
]
