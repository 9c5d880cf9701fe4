import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.courses.models import Course
from classroom.bank.content import Content, Kind, key_in_words, markup
from classroom.terms.models import Term, Topic

KIND_NAMES = {
    Kind.CHOICE: pgettext_lazy("kind of question", "One choice"),
    Kind.SEVERAL: pgettext_lazy("kind of question", "Several choices"),
    Kind.TEXT: pgettext_lazy("kind of question", "Short answer"),
    Kind.NUMBER: pgettext_lazy("kind of question", "Number"),
    Kind.MATCHING: pgettext_lazy("kind of question", "Matching"),
    Kind.ORDERING: pgettext_lazy("kind of question", "Ordering"),
    Kind.OPINION: pgettext_lazy("kind of question", "Opinion"),
    Kind.OPEN: pgettext_lazy("kind of question", "Open answer"),
}


class Picture(models.Model):
    """Its bytes are in the database, so that every server has them and they go with the course."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="pictures")
    # A digest of the picture, so a copy of the course names it in the same way.
    key = models.CharField(max_length=32)
    large = models.BinaryField()
    small = models.BinaryField()
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    weight = models.PositiveIntegerField()  # bytes, of both sizes
    # An activity has a copy of a question that shows it, so it outlives the bank's question.
    handed_out = models.BooleanField(default=False)
    added_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key", "course"], name="bank_picture_kept_once")
        ]

    def __str__(self) -> str:
        return self.key


class Question(models.Model):
    topic = models.ForeignKey(Topic, models.CASCADE, related_name="questions")
    position = models.PositiveIntegerField()
    term = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="bank_questions")
    stored = models.JSONField()
    # These three repeat what `content` says, for lists and filters.
    kind = models.CharField(max_length=10)
    text = models.TextField(_("question"))
    picture_key = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return self.text

    @property
    def content(self) -> Content:
        return msgspec.convert(self.stored, Content)

    @content.setter
    def content(self, content: Content) -> None:
        self.stored = msgspec.to_builtins(content)
        self.kind, self.text = content.kind.value, markup.plain(content.text)
        self.picture_key = content.picture.key if content.picture else ""

    @property
    def key(self) -> str:
        return key_in_words(self.content)

    @property
    def kind_name(self) -> str:
        return str(KIND_NAMES[Kind(self.kind)])
