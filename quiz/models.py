from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place
from classroom.activities.models import Activity
from classroom.terms.models import Term
from quiz.marks.formula import Outcome, Points, Scale, todays_scale
from quiz.rules.actions import LONGEST_GUESS
from tables.models import Table

LONGEST_NOTE = 200
# As a kind of activity: its key, and its weight until a teacher sets another.
KIND, WEIGHT = "quiz", 100


class Quiz(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="quizzes")
    # A rehearsal has none.
    activity = models.OneToOneField(Activity, models.CASCADE, null=True, editable=False)
    # A `planning.Plan`: what was chosen for it. Empty if it was given its terms one by one.
    plan = models.JSONField(default=dict, blank=True, editable=False)
    # A draft has none, nor a quiz that was not played here.
    table = models.OneToOneField(
        Table, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    title = models.CharField(_("title"), max_length=120)
    rehearsal = models.BooleanField(_("rehearsal"), default=False)
    # What a right answer is worth at each reading, as it was when the quiz was made.
    points = models.JSONField(default=todays_scale, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # Play has stopped. Undoing the end clears it.
    ended_at = models.DateTimeField(null=True, blank=True)
    # The marks are final. Reopening clears it.
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "quizzes"

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("quiz:live", args=[self.course_id, self.pk])

    @property
    def is_draft(self) -> bool:
        return self.activity is not None and self.activity.is_draft

    @property
    def scale(self) -> Scale:
        return tuple(Points(*reading) for reading in self.points)


class QuizTerm(models.Model):
    """The quiz's own copy of a term. Terms are numbered from 0, topic by topic."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="terms")
    number = models.PositiveIntegerField()
    source = models.ForeignKey(Term, models.SET_NULL, null=True, blank=True, related_name="copies")
    topic = models.CharField(_("topic"), max_length=200)
    text = models.CharField(_("term"), max_length=200)
    expansion = models.CharField(_("expansion"), max_length=400, blank=True)
    description = models.TextField(_("description"))
    forbidden = models.JSONField(_("forbidden words"), default=list, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("quiz", "number", name="one_term_per_number")]

    def __str__(self) -> str:
        return self.text


class Participant(models.Model):
    """A place of the roster in one quiz. Its number is its seat at the quiz's table."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="participants")
    number = models.PositiveIntegerField()
    # A rehearsal's students have an alias instead of a place.
    place = models.ForeignKey(
        Place, models.CASCADE, null=True, blank=True, related_name="participations"
    )
    alias = models.CharField(max_length=40, blank=True)
    # Nobody is present without a group.
    group = models.PositiveSmallIntegerField(_("group"), null=True, blank=True)
    present = models.BooleanField(_("present"), default=False)
    # The place's group when it was last copied, so that a group given for this quiz alone stays.
    roster_group = models.PositiveSmallIntegerField(null=True, blank=True)
    # In milliseconds. A scan from before then checks nobody in.
    unticked_at = models.BigIntegerField(default=0)
    # It stopped being for them before they played, as when they changed section.
    left = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("quiz", "number", name="one_participant_per_number"),
            models.UniqueConstraint("quiz", "place", name="one_participant_per_place"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.place.name if self.place else self.alias


class Turn(models.Model):
    """A finished turn, numbered from 1. Undoing its end deletes it."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    term = models.ForeignKey(QuizTerm, models.CASCADE, related_name="turns")
    asking_group = models.PositiveSmallIntegerField()
    first_asker = models.ForeignKey(Participant, models.CASCADE, related_name="+")
    second_asker = models.ForeignKey(Participant, models.CASCADE, related_name="+")
    guesser = models.ForeignKey(
        Participant, models.CASCADE, null=True, blank=True, related_name="turns_won"
    )
    # The guesser's group at the time.
    guesser_group = models.PositiveSmallIntegerField(null=True, blank=True)
    words_heard = models.PositiveSmallIntegerField(_("words heard"))
    # The valid words: first those that were read, in that order.
    clues = models.JSONField(default=list, blank=True)
    # The numbers of the participants who answered wrongly.
    missed_by = models.JSONField(default=list, blank=True)
    void = models.BooleanField(default=False)
    ended_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("quiz", "number", name="one_turn_per_number")]

    def __str__(self) -> str:
        return f"{self.quiz_id}/{self.number}"

    def outcome(self) -> Outcome[int]:
        """By participants' numbers, so select the quiz, askers and guesser with the turn."""
        guesser = None if self.void else self.guesser
        return Outcome(
            askers=(self.first_asker.number, self.second_asker.number),
            guesser=guesser.number if guesser else None,
            guesser_group=self.guesser_group if guesser else None,
            words_heard=self.words_heard,
            scale=self.quiz.scale,
        )


class Guess(models.Model):
    """What a student typed silently at one reading. It counts once its term has a turn."""

    # The constraint's index serves it.
    term = models.ForeignKey(QuizTerm, models.CASCADE, related_name="guesses", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="guesses")
    reading = models.PositiveSmallIntegerField()
    text = models.CharField(max_length=LONGEST_GUESS)
    # A `documents.answers.Verdict`, from when the turn ends.
    verdict = models.CharField(max_length=5, blank=True)

    class Meta:
        verbose_name_plural = "guesses"
        constraints = [
            models.UniqueConstraint(
                fields=["term", "participant", "reading"], name="one_guess_per_reading"
            )
        ]

    def __str__(self) -> str:
        return self.text


class Checkpoint(models.Model):
    """The play as it stood before a step, which undo brings back."""

    quiz = models.ForeignKey(Quiz, models.CASCADE, related_name="checkpoints")
    depth = models.PositiveIntegerField()
    play = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("quiz", "depth", name="one_checkpoint_per_depth")]

    def __str__(self) -> str:
        return f"{self.quiz_id}/{self.depth}"


class Note(models.Model):
    """A line that one representative writes to the other about a term."""

    term = models.ForeignKey(QuizTerm, models.CASCADE, related_name="notes")
    author = models.ForeignKey(Participant, models.CASCADE, related_name="notes")
    text = models.CharField(max_length=LONGEST_NOTE)

    def __str__(self) -> str:
        return self.text
