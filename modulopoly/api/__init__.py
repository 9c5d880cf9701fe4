from django.urls import path

from modulopoly.api import views

COURSE = "courses/<int:course_id>/modulopoly/editions/"
EDITION = f"{COURSE}<int:edition_id>/"

urlpatterns = [
    path("modulopoly/editions/", views.Playable.as_view()),
    path(COURSE, views.Editions.as_view()),
    path(f"{COURSE}import/", views.EditionImport.as_view()),
    path(EDITION, views.OneEdition.as_view()),
    path(f"{EDITION}questions/", views.Questions.as_view()),
    path(f"{EDITION}questions/<int:question_id>/", views.OneQuestion.as_view()),
    path(f"{EDITION}questions/import/", views.QuestionImport.as_view()),
    path(f"{EDITION}terms/", views.Terms.as_view()),
    path(f"{EDITION}bank/", views.Bank.as_view()),
    path(f"{EDITION}mistakes/", views.Mistakes.as_view()),
    path(f"{EDITION}file/", views.File.as_view()),
    path(f"{EDITION}box/", views.Box.as_view()),
]
