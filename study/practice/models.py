import msgspec
from django.conf import settings
from django.db import models

from classroom.bank.content import Content
from classroom.bank.models import Question as BankQuestion
from classroom.terms.blanking import blank_out
from classroom.terms.models import Term

WORDS_IN_A_READING = 2


class Trace(models.Model):
    """How well one student knows one thing, and when it is next worth asking."""

    # As the FSRS library writes a card.
    card = models.JSONField()
    due = models.DateTimeField()
    reviews = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    # The last day on which it was asked. Only a day's first answer earns credits.
    asked_on = models.DateField()
    # Of the last review. None if that was before these were kept.
    reviewed_at = models.DateTimeField(null=True, blank=True)
    was_right = models.BooleanField(null=True, blank=True)

    class Meta:
        abstract = True


class Memory(Trace):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memories")
    term = models.ForeignKey(Term, models.CASCADE, related_name="memories")

    class Meta:
        verbose_name_plural = "memories"
        constraints = [models.UniqueConstraint("user", "term", name="practice_one_memory_each")]

    def __str__(self) -> str:
        return f"user:{self.user_id} term:{self.term_id}"


class QuestionMemory(Trace):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    question = models.ForeignKey(BankQuestion, models.CASCADE, related_name="memories")

    class Meta:
        verbose_name_plural = "question memories"
        constraints = [
            models.UniqueConstraint("user", "question", name="practice_one_of_a_question")
        ]

    def __str__(self) -> str:
        return f"user:{self.user_id} question:{self.question_id}"


class Drill(models.Model):
    """One of the bank's questions put to a student. Of these and `Question`, one is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    question = models.ForeignKey(BankQuestion, models.CASCADE, related_name="+")
    stored = models.JSONField()
    seed = models.CharField(max_length=32)
    # A `Reply`, which may be waiting for its second try; and None until it is settled.
    reply = models.JSONField(null=True, blank=True)
    score = models.FloatField(null=True, blank=True)
    credits = models.PositiveSmallIntegerField(default=0)
    capped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"user:{self.user_id} question:{self.question_id}"

    @property
    def content(self) -> Content:
        return msgspec.convert(self.stored, Content)

    @property
    def is_settled(self) -> bool:
        return self.score is not None

    @property
    def close(self) -> bool:
        return self.reply is not None and not self.is_settled


class Question(models.Model):
    """A term put to a student. The latest in each course is kept, so a reload changes nothing."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    term = models.ForeignKey(Term, models.CASCADE, related_name="+")
    # The words that classmates chose. With none, it is asked from the description.
    clues = models.JSONField(default=list)
    readings = models.PositiveSmallIntegerField(default=1)
    typed = models.CharField(max_length=200, blank=True)
    # True while a close answer waits for its second try, of which a question has one.
    close = models.BooleanField(default=False)
    had_second_try = models.BooleanField(default=False)
    # None until it is settled.
    right = models.BooleanField(null=True)
    credits = models.PositiveSmallIntegerField(default=0)
    # Whether the day's cap held back any of its credits.
    capped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"user:{self.user_id} term:{self.term_id}"

    @property
    def is_settled(self) -> bool:
        return self.right is not None

    @property
    def words(self) -> list[str]:
        """The clue words that the student may see."""
        return self.clues if self.is_settled else self.clues[: self.readings * WORDS_IN_A_READING]

    @property
    def words_left(self) -> int:
        return len(self.clues) - len(self.words)

    @property
    def description(self) -> str:
        """As much of it as the student may see."""
        term = self.term
        if self.is_settled:
            return term.description
        return "" if self.clues else blank_out(term.description, *term.names)
