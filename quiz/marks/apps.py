from django.apps import AppConfig


class MarksConfig(AppConfig):
    name = "quiz.marks"

    def ready(self) -> None:
        from classroom.gradebook.filling.columns import also_fill
        from quiz.marks import released_rows
        from quiz.marks.entries import BESIDE_THE_MARK

        also_fill(*BESIDE_THE_MARK)
        released_rows.connect()
