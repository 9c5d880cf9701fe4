from typing import Any

from accounts.models import User
from study.practice.models import QuestionMemory


def export(user: User) -> dict[str, Any]:
    counts = ("reviews", "right", "due")
    questions = QuestionMemory.objects.filter(user=user)
    return {
        "terms": list(user.memories.values("term__topic__course__name", "term__text", *counts)),
        "questions": list(
            questions.values("question__topic__course__name", "question__text", *counts)
        ),
    }
