from django.urls import include, path

from accounts.courses.views.imports import preview, upload
from classroom.terms import views

_terms = [
    path("", views.term_list, name="list"),
    path("import/", upload, {"kind": "terms"}, name="import"),
    path("import/<int:upload_id>/", preview, name="preview"),
    path("export/", views.export, name="export"),
    path("cards/", views.cards, name="cards"),
    path("gate/", views.set_gate, name="gate"),
    path("new/", views.edit, name="add"),
    path("<int:term_id>/", views.edit, name="edit"),
    path("<int:term_id>/remove/", views.remove, {"removed": True}, name="remove"),
    path("<int:term_id>/restore/", views.remove, {"removed": False}, name="restore"),
    path("<int:term_id>/forget-override/", views.forget_override, name="forget_override"),
    path("topics/<int:topic_id>/cards/", views.cards, name="topic_cards"),
    path("topics/<int:topic_id>/gate/", views.set_gate, name="topic_gate"),
    path("topics/<int:topic_id>/rename/", views.rename_topic, name="rename_topic"),
    path("topics/<int:topic_id>/remove/", views.remove_topic, name="remove_topic"),
]

app_name = "terms"
urlpatterns = [
    path("courses/sample/", views.sample, name="sample"),
    path("courses/<int:course_id>/terms/", include(_terms)),
]
