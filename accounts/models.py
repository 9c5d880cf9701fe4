from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    STUDENT = "student", _("Student")
    TEACHER = "teacher", _("Teacher")
    MODERATOR = "moderator", _("Moderator")
    ADMIN = "admin", _("Admin")


class Theme(models.TextChoices):
    SYSTEM = "", _("As on my device")
    LIGHT = "light", _("Light theme")
    DARK = "dark", _("Dark theme")


class Users(BaseUserManager["User"]):
    def named(self, username: str) -> models.QuerySet["User"]:
        """Whatever the case, since phones capitalise what is typed."""
        typed = models.Value(User.normalize_username(username.strip()))
        return self.alias(lowered=Lower("username")).filter(lowered=Lower(typed))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def create_user(
        self, username: str, email: str = "", password: str | None = None, **fields: Any
    ) -> "User":
        """Checks nothing and grants nothing: people get `services.create_account`."""
        user = self.model(username=username, email=email or "", **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(
        self, username: str, email: str = "", password: str | None = None
    ) -> "User":
        return self.create_user(username, email, password, role=Role.ADMIN)


class User(AbstractBaseUser):
    username = models.CharField(
        _("username"),
        max_length=64,
        unique=True,
        validators=[
            RegexValidator(
                r"^[\w.@+-]+\Z", _("A username has only letters, digits and @ . + - _, no spaces.")
            )
        ],
    )
    display_name = models.CharField(_("name shown to others"), max_length=120, blank=True)
    email = models.EmailField(_("e-mail"), blank=True)
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.STUDENT)
    is_active = models.BooleanField(_("active"), default=True)
    is_bot = models.BooleanField(_("played by a program"), default=False)
    language = models.CharField(_("language"), max_length=8, blank=True)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, blank=True)
    # What the player wears, by slot: {"avatar": {"art": URL, "name": {"en": …, "es": …}}}.
    look = models.JSONField(default=dict, blank=True, editable=False)
    date_joined = models.DateTimeField(_("joined"), default=timezone.now)
    last_seen_on = models.DateField(_("last seen"), null=True, blank=True, editable=False)
    # A member of staff's own choice to sign in over a network that can be overheard.
    trusts_network = models.BooleanField(default=False)
    totp_secret = models.CharField(max_length=32, blank=True, editable=False)
    # The 30-second step of the last code that was used, since a code works once.
    totp_step = models.BigIntegerField(default=0, editable=False)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        verbose_name = _("person")
        verbose_name_plural = _("people")
        constraints = [models.UniqueConstraint(Lower("username"), name="one_username_in_any_case")]

    @property
    def name(self) -> str:
        return self.display_name or self.username

    @property
    def own_name(self) -> str:
        """For their eyes: failing a nickname, what a roster calls them."""
        return (
            self.display_name or self.places.values_list("name", flat=True).last() or self.username
        )

    @property
    def is_student(self) -> bool:
        return self.role == Role.STUDENT

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        """A session holds while this stays the same, so a new second factor ends the others."""
        credentials = self.password + self.totp_secret
        return salted_hmac("session", credentials, secret=secret, algorithm="sha256").hexdigest()

    # The role alone decides. The rest is what Django's admin asks of a user.

    @property
    def is_staff(self) -> bool:
        return self.role in (Role.MODERATOR, Role.ADMIN)

    @property
    def is_superuser(self) -> bool:
        return self.role == Role.ADMIN

    def has_perm(self, perm: str, obj: object = None) -> bool:
        return self.is_active and self.is_superuser

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_active and self.is_superuser


class Registration(models.TextChoices):
    OPEN = "open", _("Open to anyone")
    BY_CODE = "code", _("Only with a course's code")
    CLOSED = "closed", _("Closed: only with an invitation or an access slip")


class SiteSettings(models.Model):
    """What an admin chooses for the whole site. There is one row."""

    registration = models.CharField(
        _("registration"), max_length=8, choices=Registration, default=Registration.OPEN
    )
    switched_off = models.JSONField(default=list, blank=True)
    privacy_notice = models.TextField(
        _("privacy notice"),
        max_length=50_000,
        blank=True,
        help_text=_("In Markdown. It is shown above Recreo's own account of what it keeps."),
    )
    retention_months = models.PositiveSmallIntegerField(
        _("retention period, in months"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(600)],
        help_text=_(
            "A course is erased, with its marks, this long after it is archived. So is a student's "
            "account that is in no course and has not been used. Leave it empty to erase nothing."
        ),
    )

    class Meta:
        verbose_name = _("site settings")
        verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.filter(pk=1).first() or cls(pk=1)


class Invitation(models.Model):
    """A link that gives one person a role, once."""

    note = models.CharField(_("for whom"), max_length=120)
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.TEACHER)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(_("expires"), editable=False)
    used_by = models.ForeignKey(
        User, models.CASCADE, null=True, editable=False, related_name="+", verbose_name=_("used by")
    )

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.note


class Tally(models.Model):
    """How much of a limit somebody has used. The key is a keyed hash, so it names nobody."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


class Submission(models.Model):
    """A POST that is under way or has just acted. Hashed and encrypted, so it names nobody."""

    key = models.CharField(max_length=64, primary_key=True)
    form = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # The response. None while it is under way.
    outcome = models.BinaryField(null=True)

    def __str__(self) -> str:
        return self.key
