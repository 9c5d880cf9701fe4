import secrets

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.courses.models import Course, Place
from classroom.activities.models import Activity
from classroom.bank.content import Content
from classroom.bank.models import Question
from tables.models import Table

# As a game, and as a kind of activity.
KIND = "poll"
LONGEST_NICKNAME = 24


class Marking(models.TextChoices):
    TAKING_PART = "taking_part", _("Taking part")
    RIGHT_ANSWERS = "right_answers", _("Right answers")


class Poll(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="polls")
    # A rehearsal has none.
    activity = models.OneToOneField(Activity, models.CASCADE, null=True, related_name="poll")
    # A draft has none. Its state says who was present, and what has been asked.
    table = models.OneToOneField(Table, models.SET_NULL, null=True, related_name="+")
    marking = models.CharField(max_length=16, choices=Marking, default=Marking.TAKING_PART)
    # For each question, unless the teacher says otherwise when asking it. 0 is no clock.
    seconds = models.PositiveSmallIntegerField(default=0)
    podium = models.BooleanField(default=False)
    race = models.BooleanField(default=False)
    guests = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("polls:live", args=[self.course_id, self.pk])

    @property
    def title(self) -> str:
        return self.activity.title if self.activity else gettext("Rehearsal")

    @property
    def rehearsal(self) -> bool:
        return self.activity_id is None


def new_seed() -> str:
    return secrets.token_hex(16)


class PollQuestion(models.Model):
    """The poll's own copy of a question, numbered from 0."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="questions")
    number = models.PositiveIntegerField()
    # None for one that was made up on the spot.
    source = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    stored = models.JSONField()
    # Shuffles it, in the same way for the whole hall. It never leaves the server.
    seed = models.CharField(max_length=32, default=new_seed)
    # Unless the teacher says otherwise when asking it.
    anonymous = models.BooleanField(default=False)
    void = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("poll", "number", name="polls_one_question_a_number")
        ]

    def __str__(self) -> str:
        return f"{self.poll_id}/{self.number}"

    @property
    def content(self) -> Content:
        return msgspec.convert(self.stored, Content)

    @content.setter
    def content(self, content: Content) -> None:
        self.stored = msgspec.to_builtins(content)


class Respondent(models.Model):
    """A place of the roster, a guest or a simulated student. Its number is its seat."""

    poll = models.ForeignKey(Poll, models.CASCADE, related_name="respondents")
    number = models.PositiveIntegerField()
    place = models.ForeignKey(Place, models.CASCADE, null=True, related_name="poll_seats")
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    # False once the poll is no longer for this place. Whoever was present keeps the mark.
    expected = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("poll", "number", name="polls_one_respondent_a_number"),
            models.UniqueConstraint("poll", "place", name="polls_one_respondent_a_place"),
        ]

    def __str__(self) -> str:
        return f"{self.poll_id}/{self.number}"


class Vote(models.Model):
    """A respondent's answer to a question that is not anonymous, in one of its two rounds."""

    question = models.ForeignKey(PollQuestion, models.CASCADE, related_name="votes", db_index=False)
    round = models.PositiveSmallIntegerField()
    respondent = models.ForeignKey(Respondent, models.CASCADE, related_name="votes")
    answer = models.TextField()  # an Answer, in JSON
    ms = models.PositiveBigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint("question", "round", "respondent", name="polls_one_vote_each")
        ]

    def __str__(self) -> str:
        return f"{self.question_id}/{self.respondent_id}"


class BallotBox(models.Model):
    """A round of an anonymous question. One row, since rows keep the order of their making."""

    question = models.ForeignKey(PollQuestion, models.CASCADE, related_name="boxes")
    round = models.PositiveSmallIntegerField()
    contents = models.TextField()  # a `ballots.Box`, in JSON

    class Meta:
        constraints = [models.UniqueConstraint("question", "round", name="polls_one_box_a_round")]

    def __str__(self) -> str:
        return f"{self.question_id}/{self.round}"
