import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.terms.term_file.reader import MAX_DESCRIPTION, MAX_EXPANSION, MAX_TERM, MAX_TOPIC


class WordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return re.split(r"[,;]", super().clean(value))


class LinesField(forms.CharField):
    """One on each line, since an answer such as `3,5` may hold a comma."""

    widget = forms.Textarea({"rows": 2})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return super().clean(value).splitlines()


class TermForm(forms.Form):
    text = forms.CharField(label=_("Term"), max_length=MAX_TERM)
    topic = forms.CharField(
        label=_("Topic"),
        help_text=_("Pick one, or type a new name or number."),
        max_length=MAX_TOPIC,
        widget=forms.TextInput({"list": "topics", "autocomplete": "off"}),
    )
    description = forms.CharField(
        label=_("Description"), max_length=MAX_DESCRIPTION, widget=forms.Textarea({"rows": 4})
    )
    expansion = forms.CharField(
        label=_("Expansion"),
        help_text=_("Optional. What an acronym stands for."),
        max_length=MAX_EXPANSION,
        required=False,
    )
    forbidden = WordsField(
        label=_("Forbidden words"),
        help_text=_("Optional. Words that count as the term, such as translations. Use commas."),
        required=False,
    )
    accepted = LinesField(
        label=_("Accepted answers"),
        help_text=_(
            "Optional. Other typed answers that are right in practice and Modulopoly, one on "
            "each line. Case, accents, articles and plurals are already forgiven."
        ),
        required=False,
    )

    def clean(self) -> None:
        # A script that does not know the field must not empty it.
        if "accepted" not in self.data:
            self.cleaned_data.pop("accepted", None)
