from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.courses.importing.forms import SourceField
from accounts.courses.models import Course
from accounts.models import User
from classroom.bank.files.drafts import among
from classroom.terms.filing import holds_anything
from classroom.terms.models import Topic
from classroom.terms.queries import terms_of
from documents.text import one_line
from modulopoly import edition as data
from modulopoly import from_bank, queries, standard
from modulopoly.models import Audience, Edition
from modulopoly.options import active_language
from modulopoly.reading import drafts
from modulopoly.wording import KIND_NAMES


class Line(forms.CharField):
    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


def _points(label: Any, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=data.LARGEST_AMOUNT, step_size=data.SMALLEST_NOTE
    )


def _lines(label: Any, rows: int, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, widget=forms.Textarea({"rows": rows}), **options)


class TopicLabels:
    def label_from_instance(self, topic: Topic) -> str:
        if topic.is_open:
            return topic.title
        return gettext("%(topic)s (closed)") % {"topic": topic.title}


class TopicField(TopicLabels, forms.ModelChoiceField):
    pass


class TopicsField(TopicLabels, forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


def _topics(course: Course) -> QuerySet[Topic]:
    return course.topics.filter(pk__in=terms_of(course).values("topic")).order_by("pk")


def _filing(course: Course) -> TopicField:
    return TopicField(
        course.topics.filter(holds_anything()).order_by("pk"),
        label=_("Topic"),
        help_text=_("Games leave out a question while its topic is closed."),
        empty_label=_("None: always in play"),
        required=False,
    )


class NewEditionForm(forms.Form):
    name = Line(label=_("Name"), max_length=data.LONGEST_TITLE)
    source = forms.ChoiceField(
        label=_("Copy the board and the Chance cards of"), initial=active_language
    )
    questions = forms.ChoiceField(label=_("Questions"), widget=forms.RadioSelect)

    def __init__(self, *args: Any, course: Course, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        mine = Q(course__in=teacher.courses_taught.all()) | Q(downloadable=True)
        self._editions = {str(each.pk): each for each in queries.playable_by(teacher).filter(mine)}
        self.fields["source"].choices = [  # type: ignore[attr-defined]
            *((code, f"{_('Standard edition')} · {name}") for code, name in settings.LANGUAGES),
            *((key, f"{each.name} ({each.course})") for key, each in self._editions.items()),
        ]
        ways = [
            *[("terms", _("Make them from the course's terms"))] * terms_of(course).exists(),
            *[("bank", _("Take them from the course's bank"))]
            * from_bank.candidates(course).exists(),
            ("copy", _("Copy that edition's")),
            ("none", _("None yet: I will import or write my own")),
        ]
        self.fields["questions"].choices = ways  # type: ignore[attr-defined]
        self.fields["questions"].initial = ways[0][0]

    def clean_source(self) -> Edition | str:
        source: str = self.cleaned_data["source"]
        return source if source in standard.LANGUAGES else self._editions[source]


class EditionFileForm(forms.Form):
    file = SourceField(label=_("An edition's file, as exported from its page"))


class BoardForm(forms.Form):
    name = Line(label=_("Name"), max_length=data.LONGEST_TITLE)
    language = forms.ChoiceField(
        label=_("Language of the cards and the box"),
        help_text=_("Names and Chance cards that you have not rewritten change with it."),
        choices=settings.LANGUAGES,
    )
    audience = forms.ChoiceField(label=_("Who may play it"), choices=Audience.choices)
    downloadable = forms.BooleanField(
        label=_("Players may download the box and the file, answers included"), required=False
    )
    start = _points(_("Points to start with"))
    unaided = _points(_("Right answer, with no help"), least=data.SMALLEST_NOTE)
    helped = _points(_("Right answer, among choices"), least=data.SMALLEST_NOTE)
    exam = _points(_("The exam's fee"))

    SETTINGS = ("name", "language", "audience", "downloadable")
    AMOUNTS = data.Amounts.__struct_fields__

    def __init__(self, *args: Any, edition: Edition) -> None:
        super().__init__(*args)
        board = edition.board
        self.initial = {name: getattr(edition, name) for name in self.SETTINGS}
        self.initial |= msgspec.structs.asdict(board.amounts)
        for s, side in enumerate(board.sides):
            self._add(
                f"side{s}_name", side.name, Line(label=_("Name"), max_length=data.LONGEST_NAME)
            )
            picker = forms.RegexField(
                r"\A#[0-9a-fA-F]{6}\Z", label=_("Colour"), widget=forms.ColorInput
            )
            self._add(f"side{s}_colour", side.colour, picker)
            for m, module in enumerate(side.modules):
                fields = {
                    "subject": Line(
                        label=_("Subject"), max_length=data.LONGEST_NAME, required=False
                    ),
                    "name": Line(label=_("Module"), max_length=data.LONGEST_NAME),
                    "price": _points(_("Price")),
                }
                for part, field in fields.items():
                    field.widget.attrs["aria-label"] = f"{field.label} {s + 1}.{m + 1}"
                    self._add(f"module{s}{m}_{part}", getattr(module, part), field)

    def _add(self, name: str, initial: Any, field: forms.Field) -> None:
        self.fields[name], self.initial[name] = field, initial

    def groups(self) -> dict[str, Any]:
        return {
            "settings": [self[name] for name in self.SETTINGS],
            "amounts": [self[name] for name in self.AMOUNTS],
            "sides": list(self._sides(self)),
        }

    def _sides(self, values: Any) -> Iterator[dict[str, Any]]:
        for s in range(4):
            modules = [
                {part: values[f"module{s}{m}_{part}"] for part in ("subject", "name", "price")}
                for m in range(4)
            ]
            yield {
                "name": values[f"side{s}_name"],
                "colour": values[f"side{s}_colour"],
                "modules": modules,
            }

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["helped"] > self.cleaned_data["unaided"]:
            self.add_error(
                "helped", gettext("This cannot be more than an answer with no help earns.")
            )

    def changes(self) -> dict[str, Any]:
        values = self.cleaned_data
        board = {
            "sides": list(self._sides(values)),
            "amounts": {n: values[n] for n in self.AMOUNTS},
        }
        return {
            "board": msgspec.convert(board, data.Board),
            **{n: values[n] for n in self.SETTINGS},
        }


class ChanceCardForm(forms.Form):
    text = Line(
        label=_("The story"),
        help_text=_("What the card does is written under it by itself."),
        max_length=data.LONGEST_CHANCE_TEXT,
    )
    optional = forms.BooleanField(label=_("It is a choice: the player may decline"), required=False)

    def __init__(self, *args: Any, card: data.ChanceCard | None) -> None:
        super().__init__(*args)
        for n in range(data.MOST_EFFECTS):
            self.fields[f"kind{n}"] = forms.ChoiceField(
                label=gettext("Effect %(n)s") % {"n": n + 1},
                choices=[("", "—"), *KIND_NAMES.items()],
                required=n == 0,
            )
            self.fields[f"amount{n}"] = forms.IntegerField(
                label=_("Points or squares"), required=False
            )
        if card:
            self.initial = {"text": card.text, "optional": card.optional}
            for n, effect in enumerate(card.effects):
                self.initial |= {f"kind{n}": effect.kind, f"amount{n}": effect.amount or None}

    def effects(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"kind{n}"], self[f"amount{n}"]) for n in range(data.MOST_EFFECTS)]

    def clean(self) -> None:
        effects = [effect for n in range(data.MOST_EFFECTS) if (effect := self._effect(n))]
        if sum(effect.kind in data.SEQUELS for effect in effects) > 1:
            raise ValidationError(
                gettext("A card can have only one of: roll again, move, question.")
            )
        if not self.errors:
            effects.sort(key=lambda effect: effect.kind in data.SEQUELS)
            values = self.cleaned_data
            self.card = data.ChanceCard(values["text"], tuple(effects), values["optional"])

    def _effect(self, n: int) -> data.Effect | None:
        if not self.cleaned_data.get(f"kind{n}"):
            return None
        kind = data.Kind(self.cleaned_data[f"kind{n}"])
        takes_amount = kind in (*data.WITH_POINTS, data.Kind.MOVE)
        amount = (self.cleaned_data.get(f"amount{n}") or 0) if takes_amount else 0
        if data.amount_suits(kind, amount):
            return data.Effect(kind, amount)
        squares = gettext("From 1 to 3 squares, or from -1 to -3 to go back.")
        points = gettext("A multiple of 50, from 50 to 5000.")
        self.add_error(f"amount{n}", squares if kind is data.Kind.MOVE else points)
        return None


class QuestionForm(forms.Form):
    question = _lines(_("Question"), 3, max_length=data.LONGEST_QUESTION)
    answer = Line(label=_("Right answer"), max_length=data.LONGEST_CHOICE)
    wrong = _lines(_("Wrong answers, one on each line"), 3)
    also = _lines(_("Other ways to type the right answer, one on each line"), 2, required=False)

    def __init__(self, *args: Any, course: Course, place: int | None = None, **kwargs: Any) -> None:
        """`place` is the right answer's, in a question whose choices stay in order."""
        super().__init__(*args, **kwargs)
        self.fields["topic"] = _filing(course)
        self._place = place

    def clean(self) -> None:
        if self.errors:
            return
        question, answer, wrong, also = (
            self.cleaned_data[name] for name in ("question", "answer", "wrong", "also")
        )
        others, place = wrong.splitlines(), self._place
        if place is None:
            choices = among(answer, others, question)
        else:
            choices = [*others[:place], answer, *others[place:]]
        try:
            self.card = drafts.checked(
                drafts.Draft(
                    None, question, choices, [answer], also=also.splitlines(), shuffle=place is None
                )
            )
        except drafts.Unusable as flaw:
            raise ValidationError(capfirst(str(flaw))) from None


class FilingForm(forms.Form):
    def __init__(self, *args: Any, course: Course) -> None:
        super().__init__(*args)
        self.fields["topic"] = _filing(course)


class TopicsForm(forms.Form):
    def __init__(self, *args: Any, course: Course) -> None:
        super().__init__(*args)
        self.fields["topics"] = TopicsField(_topics(course), label=_("Topics"))


class BankTopicsForm(forms.Form):
    def __init__(self, *args: Any, course: Course) -> None:
        super().__init__(*args)
        topics = course.topics.filter(pk__in=from_bank.candidates(course).values("topic"))
        self.fields["topics"] = TopicsField(topics.order_by("pk"), label=_("Topics"))
