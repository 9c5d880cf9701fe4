"""Checks a request's body. DRF looks at every entry of a list before it looks at its length."""

from collections.abc import Iterator, Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ValidationError

# Of a list or a dictionary that states no limit of its own.
LONGEST_LIST = 1_000
# In all the lists of one body.
MOST_ENTRIES = 25_000

_COLLECTIONS = (serializers.ListField, serializers.ListSerializer, serializers.DictField)


def validated(serializer: serializers.BaseSerializer[Any]) -> Any:
    """The serializer's data. Use it in place of `is_valid`."""
    entries = 0
    for name, length, limit in _lists(serializer, serializer.initial_data, "non_field_errors"):
        entries += length
        if length > limit or entries > MOST_ENTRIES:
            message = serializers.ListField.default_error_messages["max_length"]
            most = limit if length > limit else MOST_ENTRIES
            raise ValidationError({name: str(message).format(max_length=most)})
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data


def _lists(field: Any, sent: Any, name: str) -> Iterator[tuple[str, int, int]]:
    """The name, the length and the limit of each list that was sent, the outer ones first."""
    if isinstance(field, serializers.Serializer) and isinstance(sent, Mapping):
        for key, inner in field.fields.items():
            if not inner.read_only:
                yield from _lists(inner, inner.get_value(sent), key)
    elif isinstance(field, _COLLECTIONS) and isinstance(sent, list | dict):
        yield name, len(sent), getattr(field, "max_length", None) or LONGEST_LIST
        for entry in sent.values() if isinstance(sent, dict) else sent:
            yield from _lists(field.child, entry, name)
