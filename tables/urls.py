from django.urls import path

from tables import views

app_name = "tables"
urlpatterns = [
    path("play/", views.all_games, name="lobby"),
    path("play/<slug:key>/", views.rooms, name="rooms"),
    path("play/<slug:key>/new/", views.new_table, name="new"),
    path("play/<slug:key>/quick/", views.quick_play, name="quick"),
    path("tables/<int:table_id>/", views.table, name="table"),
    path("tables/<int:table_id>/join/", views.join, name="join"),
    path("tables/<int:table_id>/replay/", views.replay, name="replay"),
]
