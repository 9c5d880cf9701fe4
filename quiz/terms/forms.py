import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from quiz.terms.term_file.reader import MAX_DESCRIPTION, MAX_EXPANSION, MAX_TERM, MAX_TOPIC


class WordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return re.split(r"[,;]", super().clean(value))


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
