"""What a topic holds. An app that files things of its own under topics names its model here."""

from django.db.models import Exists, Model, OuterRef, Q

from classroom.terms.models import Term

# Each has a `topic`.
filed: list[type[Model]] = [Term]


def holds_anything() -> Q:
    """A filter for topics. Nobody sees an empty one."""
    rows = (model._default_manager.filter(topic=OuterRef("pk")) for model in filed)
    return Q(*map(Exists, rows), _connector=Q.OR)
