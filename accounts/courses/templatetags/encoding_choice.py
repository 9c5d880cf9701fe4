from typing import Any

from django import template

from accounts.courses.models import Upload
from documents.decoding import ENCODINGS, readings

register = template.Library()


@register.inclusion_tag("courses/import/encoding.html", takes_context=True)
def encoding_choice(context: template.Context, file: Upload | None) -> dict[str, Any]:
    """Reloads a preview with `?encoding=`, which `choice_in` reads. Nothing for Unicode."""
    query = context["request"].GET
    shown = readings(bytes(file.content)) if file else {}
    return {
        "options": [(name, ENCODINGS[name], words) for name, words in shown.items()],
        "chosen": query.get("encoding"),
        "kept": [(name, value) for name, value in query.items() if name != "encoding"],
    }
