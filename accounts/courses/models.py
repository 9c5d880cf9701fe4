from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Course(models.Model):
    name = models.CharField(_("name"), max_length=120)
    teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="courses_taught")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Place(models.Model):
    """A line of the roster. Marks belong to it, whoever holds it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="places")
    national_id = models.CharField(_("ID"), max_length=40)
    name = models.CharField(_("name"), max_length=200)
    email = models.CharField(_("e-mail"), max_length=254, blank=True)
    born = models.DateField(_("date of birth"), null=True, blank=True)
    group = models.PositiveSmallIntegerField(_("group"), null=True, blank=True)
    # Set once the teacher has approved the student's claim.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="places"
    )
    # A student who leaves the roster keeps their place and marks, and can come back.
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
