from django.urls import URLPattern, URLResolver, include, path

from classroom.gradebook.views import book, columns, files

app_name = "gradebook"

_column = [
    path("", columns.column, name="column"),
    path("change/", columns.change, name="change_column"),
    path("delete/", columns.delete, name="delete_column"),
    path("join/", columns.join, name="join"),
    path("part/<int:activity_id>/", columns.part, name="part"),
    path("students/<int:place_id>/", columns.cell, name="cell"),
]
_book: list[URLPattern | URLResolver] = [
    path("", book.book, name="book"),
    path("weights/", book.weights, name="weights"),
    path("students/<int:place_id>/", book.student, name="student"),
    path("students/<int:place_id>/row/", book.row, name="row"),
    path("columns/new/", columns.new, name="new_column"),
    path("columns/<int:column_id>/", include(_column)),
    path("download.<slug:extension>", files.download, name="download"),
    path("template/", files.upload, name="upload"),
    path("template/<int:upload_id>/", files.preview, name="preview"),
]

urlpatterns = [
    path("courses/<int:course_id>/marks/", include(_book)),
    path("courses/<int:course_id>/my-marks/", book.mine, name="mine"),
]
