from django.urls import include, path

from accounts.courses.views.imports import preview, upload
from classroom.bank import file_views, views

_questions = [
    path("", views.question_list, name="list"),
    path("new/", views.edit, name="add"),
    path("import/", upload, {"kind": "bank"}, name="import"),
    path("import/<int:upload_id>/", preview, name="preview"),
    path("export/", file_views.export, name="export"),
    path("export/gift/", file_views.download, {"kind": "gift"}, name="as_gift"),
    path("export/xml/", file_views.download, {"kind": "xml"}, name="as_xml"),
    path("refile/", views.refile, name="refile"),
    path("remove/", views.remove, name="remove"),
    path("from-terms/", views.choose_terms, name="from_terms"),
    path("from-term/<int:term_id>/", views.make_from_terms, name="from_term"),
    path("from-topic/<int:topic_id>/", views.make_from_terms, name="from_topic"),
    path("<int:bank_id>/", views.edit, name="edit"),
    path("<int:bank_id>/duplicate/", views.duplicate, name="duplicate"),
    path("<int:bank_id>/move/", views.move, name="move"),
]

app_name = "bank"
urlpatterns = [
    path("courses/<int:course_id>/questions/", include(_questions)),
    path("pictures/<slug:picture_key>/small.webp", views.picture, {"size": "small"}, name="small"),
    path("pictures/<slug:picture_key>/large.webp", views.picture, {"size": "large"}, name="large"),
]
