from django.urls import path

from modulopoly.views import design, editions, questions

app_name = "modulopoly"

COURSE = "courses/<int:course_id>/modulopoly/"
EDITION = f"{COURSE}<int:edition_id>/"

urlpatterns = [
    path("modulopoly/rules/", editions.rules, name="rules"),
    path("modulopoly/box/<slug:language>/", editions.standard_box, name="standard_box"),
    path(COURSE, editions.editions, name="editions"),
    path(f"{COURSE}new/", editions.new, name="new"),
    path(f"{COURSE}import/", editions.from_file, name="from_file"),
    path(f"{COURSE}from-terms/", editions.from_terms, name="edition_from_terms"),
    path(EDITION, editions.overview, name="edition"),
    path(f"{EDITION}play/", editions.play, name="play"),
    path(f"{EDITION}file/", editions.file, name="file"),
    path(f"{EDITION}box/", editions.box, name="box"),
    path(f"{EDITION}mistakes/", editions.mistakes, name="mistakes"),
    path(f"{EDITION}delete/", editions.delete, name="delete"),
    path(f"{EDITION}board/", design.board, name="board"),
    path(f"{EDITION}chance/", design.chance, name="chance"),
    path(f"{EDITION}chance/new/", design.chance_card, name="new_chance_card"),
    path(f"{EDITION}chance/<int:place>/", design.chance_card, name="chance_card"),
    path(f"{EDITION}questions/", questions.questions, name="questions"),
    path(f"{EDITION}questions/new/", questions.question, name="new_question"),
    path(f"{EDITION}questions/<int:question_id>/", questions.question, name="question"),
    path(f"{EDITION}questions/remove/", questions.remove, name="remove_questions"),
    path(f"{EDITION}questions/terms/", questions.terms, name="add_terms"),
    path(f"{EDITION}questions/bank/", questions.bank, name="add_from_bank"),
    path(f"{EDITION}questions/import/", questions.upload, name="upload"),
    path(f"{EDITION}questions/import/<int:upload_id>/", questions.preview, name="preview"),
]
