from django.conf import settings
from django.db import models

from accounts.courses.models import Place
from classroom.activities.models import Activity
from classroom.bank.models import Question
from classroom.terms.models import Term

PRACTICE = "practice"
# Whatever scores less was missed.
FULL_SCORE = 1


class Outcome(models.Model):
    """One answer, to a term or to one of the bank's questions. Like a mark, it is the place's."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="outcomes")
    term = models.ForeignKey(Term, models.CASCADE, null=True, related_name="outcomes")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="outcomes")
    score = models.FloatField()
    at = models.DateTimeField()
    # A kind of activity, a game, or practice; and which of its turns, questions or attempts.
    source = models.CharField(max_length=24)
    occasion = models.CharField(max_length=64)
    activity = models.ForeignKey(Activity, models.CASCADE, null=True, related_name="outcomes")
    # What was done outside an activity is erased with the account that did it.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["source", "occasion", "place", subject],
                condition=models.Q(**{f"{subject}__isnull": False}),
                name=f"learning_{subject}_reported_once",
            )
            for subject in ("term", "question")
        ]
        indexes = [
            models.Index(fields=["occasion", "place"], name="learning_by_occasion"),
            models.Index(fields=["place", "term"], name="learning_own_term"),
            models.Index(fields=["place", "question"], name="learning_own_question"),
        ]

    def __str__(self) -> str:
        return f"place:{self.place_id}: {self.score}"
