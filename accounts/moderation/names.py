"""The staff log stores numbers. This finds today's names for them, and the lines for a name."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.apps import apps
from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Concat

from accounts.courses.models import Place
from accounts.models import User
from accounts.moderation.details import NAMING, Mention, facts_of, mentions_in
from accounts.moderation.models import Act
from accounts.moderation.wording import subject_in_words
from accounts.searching import every_word
from live.database import one_moment

# Of the lines that name the person sought only among their details, the newest are found.
MOST_FOUND_IN_DETAILS = 5_000

# By label, since higher apps cannot be imported.
_NAMED_BY = {
    "course": ("courses.Course", "name"),
    "edition": ("modulopoly.Edition", "name"),
    "item": ("shop.Item", "name"),
    "place": ("courses.Place", "name"),
    "quiz": ("quiz.Quiz", "title"),
    "section": ("courses.Section", "name"),
    "term": ("terms.Term", "text"),
    "topic": ("terms.Topic", "title"),
    "user": ("accounts.User", "name"),
}


class Names:
    """In one query for each kind. Whatever has been erased goes by its number."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        wanted = defaultdict(set)
        for each in mentions:
            wanted[each.kind].add(each.quiz or each.number)
        self.records = {
            Mention(kind, number): record
            for kind, (model, _field) in _NAMED_BY.items()
            for number, record in _rows(model).in_bulk(wanted[kind]).items()
        }
        in_quizzes = _participants().filter(quiz__in=wanted["participant"]).select_related("place")
        self.records |= {Mention("participant", p.number, p.quiz_id): p for p in in_quizzes}

    def of(self, mention: Mention) -> str:
        if (record := self.records.get(mention)) is None:
            kind = "place" if mention.kind == "participant" else mention.kind
            return subject_in_words(f"{kind}:{mention.number}")
        return getattr(record, _NAMED_BY[mention.kind][1] if mention.kind in _NAMED_BY else "name")


def naming(sought: str, acts: QuerySet[Act]) -> Q:
    """Lines by or about the people and courses of that name."""
    users = User.objects.filter(every_word(sought, "username", "display_name"))
    places = Place.objects.filter(every_word(sought, "name") | Q(user__in=users))
    in_quizzes = _participants().filter(place__in=places).values_list("number", "quiz")
    people = {
        *(Mention("user", number) for number in users.values_list("pk", flat=True)),
        *(Mention("place", number) for number in places.values_list("pk", flat=True)),
        *(Mention("participant", number, quiz) for number, quiz in in_quizzes),
    }
    detailed = acts.filter(data__has_any_keys=[*NAMING, "before"]).exclude(course=None)
    with one_moment():  # Outside a transaction, PgBouncer would lose the cursor.
        newest = detailed.select_related(None).order_by("-pk").iterator() if people else ()
        naming_them = (act for act in newest if not people.isdisjoint(mentions_in(facts_of(act))))
        found = [act.pk for act in islice(naming_them, MOST_FOUND_IN_DETAILS)]
    return (
        Q(actor__in=users)
        | Q(subject__in=_as_subjects("user", users))
        | Q(subject__in=_as_subjects("place", places))
        | Q(course__in=_rows("courses.Course").filter(every_word(sought, "name")))
        | Q(pk__in=found)
    )


def _as_subjects(kind: str, rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.values(subject=Concat(Value(f"{kind}:"), "pk", output_field=CharField()))


def _participants() -> QuerySet[Any]:
    return _rows("quiz.Participant")


def _rows(model: str) -> QuerySet[Any]:
    """With the removed ones, which a default manager may hide."""
    return QuerySet(apps.get_model(model))
