from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.courses import codes, identity
from accounts.courses.roster_file.sections import LONGEST_SECTION

GROUPS = (0, 1)


class Course(models.Model):
    name = models.CharField(_("name"), max_length=120)
    teachers = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="courses_taught", verbose_name=_("teachers")
    )
    code = models.CharField(max_length=16, unique=True, default=codes.new_course_code)
    enrolment_open = models.BooleanField(default=True)
    # Kept for its marks: nobody joins it, and nothing new starts in it.
    archived = models.BooleanField(_("archived"), default=False)
    # Set while it is archived on a site that has a retention period.
    erased_on = models.DateField(null=True, blank=True)
    switched_off = models.JSONField(default=list, blank=True)
    # Its class is invented.
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(_("created"), auto_now_add=True)

    class Meta:
        verbose_name = _("course")
        verbose_name_plural = _("courses")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("courses:course", args=[self.pk])

    @property
    def readable_code(self) -> str:
        return codes.in_fours(self.code)


class Section(models.Model):
    """A lecture or lab group. It has nothing to do with the word quiz's groups 0 and 1."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="sections")
    name = models.CharField(_("name"), max_length=LONGEST_SECTION)
    # What the roster's file calls it, so that importing again does not undo a renaming.
    listed_as = models.CharField(max_length=LONGEST_SECTION, blank=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["course", "name"], name="courses_section_named_once")
        ]

    def __str__(self) -> str:
        return self.name


class Post(models.Model):
    """An assistant, or a teacher of some sections only.

    They are not among `course.teachers`, so whatever has not heard of them keeps them out.
    """

    class Role(models.TextChoices):
        TEACHER = "teacher", _("Teacher")
        ASSISTANT = "assistant", _("Assistant")

    course = models.ForeignKey(Course, models.CASCADE, related_name="posts")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="posts")
    role = models.CharField(max_length=16, choices=Role)
    sections = models.ManyToManyField(Section, related_name="posts", blank=True)
    # Apart from `sections`, so that removing the last of them does not widen the post.
    whole_course = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], name="courses_one_post_each"),
            models.CheckConstraint(
                condition=~models.Q(role="teacher", whole_course=True),
                name="courses_teachers_post_is_limited",
            ),
        ]

    def __str__(self) -> str:
        return f"user:{self.user_id}"


class Place(models.Model):
    """A line of the roster. Marks belong to it, whoever holds it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="places")
    national_id = models.CharField(_("ID"), max_length=40, blank=True)
    name = models.CharField(_("name"), max_length=200)
    email = models.CharField(_("e-mail"), max_length=254, blank=True)
    born = models.DateField(_("date of birth"), null=True, blank=True)
    group = models.PositiveSmallIntegerField(_("group"), null=True, blank=True)
    # The teacher chose the group, so importing the roster again leaves it alone.
    moved = models.BooleanField(default=False)
    section = models.ForeignKey(
        Section, models.SET_NULL, null=True, blank=True, related_name="places"
    )
    # Multiplies every clock that is this student's alone. Only those who see marks may see it.
    extra_time = models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(1))
    # The ID and the e-mail as `identity` compares them.
    id_key = models.CharField(max_length=254, blank=True, editable=False, db_index=True)
    email_key = models.CharField(max_length=254, blank=True, editable=False, db_index=True)
    # Set once the teacher has approved the student's claim.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="places"
    )
    # A student who leaves the roster keeps their place and marks, and can come back.
    removed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], name="courses_one_place_each")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        self.set_keys()
        super().save(*args, **options)

    def set_keys(self) -> None:
        self.id_key = identity.id_key(self.national_id)
        self.email_key = identity.email_key(self.email)


class Claim(models.Model):
    """Someone says that a place is theirs, and waits for the teacher."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="claims")
    # None when what was typed is on no line of the roster, and the claimant is not told so.
    place = models.ForeignKey(Place, models.CASCADE, null=True, blank=True, related_name="claims")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="claims")
    by_email = models.BooleanField(default=False)
    # The claimant came with the changing code on the projector.
    in_room = models.BooleanField(default=False)
    # Shown to the claimant and to the teacher, who tells rivals apart by it.
    number = models.PositiveSmallIntegerField()
    turned_down = models.BooleanField(default=False)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "user"], name="courses_one_claim_each")
        ]

    def __str__(self) -> str:
        return str(self.number)

    @property
    def is_unproven(self) -> bool:
        """Any classmate knows an e-mail address, and can use it from anywhere."""
        return self.by_email and not self.in_room


class Slip(models.Model):
    """A one-time code that gives a free place, or a new password to the place's holder."""

    place = models.OneToOneField(Place, models.CASCADE, related_name="slip")
    # The holder whose password it resets. None on a slip for a free place.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    # The code comes from the seed and the site's secret key, so a slip can be printed again.
    seed = models.CharField(max_length=32)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"place:{self.place_id}"

    @property
    def code(self) -> str:
        return codes.in_fours(codes.slip_code(self.seed))


class Handover(models.Model):
    """A place that has lost its holder. What it has earned is owed to the next one."""

    place = models.OneToOneField(Place, models.CASCADE, related_name="+")
    # Who held it, and the credits that they gave back.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    taken = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"place:{self.place_id}"


class Newcomer(models.Model):
    """An account that was made to join a course, rather than by its owner beforehand."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, related_name="newcomers")

    def __str__(self) -> str:
        return f"user:{self.user_id}"


class Upload(models.Model):
    """A file whose preview a teacher is looking at. It goes when they save it or give up."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=16)
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    # It came with a new course, so saving it leads on to the next step.
    guided = models.BooleanField(default=False)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.name
