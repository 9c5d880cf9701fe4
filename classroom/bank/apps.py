from django.apps import AppConfig


class BankConfig(AppConfig):
    name = "classroom.bank"

    def ready(self) -> None:
        from classroom.bank.models import Question
        from classroom.terms import filing

        filing.filed.append(Question)
