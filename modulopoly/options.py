"""What a table's maker chooses."""

from typing import Annotated, Any, Literal

from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from msgspec import Meta, Struct, field

from accounts.models import User
from modulopoly import queries, standard


def active_language() -> Any:
    language = (get_language() or "")[:2]
    return language if language in standard.LANGUAGES else standard.LANGUAGES[0]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    edition: Annotated[int, Meta(ge=1, le=2**53)] | None = None  # None for the standard one
    language: Literal["en", "es", "fr"] = field(default_factory=active_language)  # the same one's
    seconds: Annotated[int, Meta(ge=10, le=300)] = 60


class OptionsForm(forms.Form):
    edition = forms.TypedChoiceField(
        label=_("Edition"), coerce=int, empty_value=None, required=False
    )
    language = forms.ChoiceField(
        label=_("Language of the standard edition"),
        choices=settings.LANGUAGES,
        initial=active_language,
    )
    seconds = forms.TypedChoiceField(
        label=_("Time for each decision"),
        coerce=int,
        initial=60,
        choices=[(30, _("30 seconds")), (60, _("1 minute")), (180, _("3 minutes"))],
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        editions = queries.playable_by(user).filter(course__archived=False)
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            ("", _("Standard edition")),
            *(
                (pk, f"{name} ({course})")
                for pk, name, course in editions.values_list("pk", "name", "course__name")
            ),
        ]
