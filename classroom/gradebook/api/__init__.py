from django.urls import URLPattern, URLResolver, include, path

from classroom.gradebook.api import files, views

_column = [
    path("", views.OneColumn.as_view()),
    path("marks/", views.ColumnMarks.as_view()),
    path("students/<int:place_id>/", views.OneCell.as_view()),
    path("join/", views.Join.as_view()),
    path("part/<int:activity_id>/", views.Part.as_view()),
]
_book: list[URLPattern | URLResolver] = [
    path("table/", views.Table.as_view()),
    path("weights/<slug:kind>/", views.Weight.as_view()),
    path("columns/", views.Columns.as_view()),
    path("columns/<int:column_id>/", include(_column)),
    path("students/<int:place_id>/", views.Student.as_view()),
    path("mine/", views.Mine.as_view()),
    path("download/<slug:extension>/", files.Download.as_view()),
    path("template/", files.Fill.as_view()),
    path("template/preview/", files.Preview.as_view()),
]

urlpatterns = [path("courses/<int:course_id>/gradebook/", include(_book))]
