from typing import Any

from accounts.models import User
from classroom.bank.content import in_words
from study.homework.models import Homework, Subscription
from study.homework.results import results_of


def export(user: User) -> dict[str, Any]:
    """With no score, which may not be theirs to see yet. An erasure leaves it with the place."""
    attempts = []
    for homework in Homework.objects.filter(attempts__place__user=user).distinct().order_by("pk"):
        [line], questions = results_of(homework, homework.course.places.filter(user=user))
        for work in line.works:
            answers = [
                {"question": questions[n].text, "answer": in_words(questions[n].content, answer)}
                for n, (answer, _score) in work.given.items()
            ]
            where = {"course": homework.course.name, "homework": homework.title}
            attempts.append({**where, "ends": work.ends, "answers": answers})
    by_email = Subscription.objects.filter(user=user, by_email=True).exists()
    return {"attempts": attempts, "reminders_by_email": by_email}
