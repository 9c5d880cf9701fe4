"""A course of two sections, and kinds of activity that exist only here."""

from decimal import Decimal

from accounts.courses.models import Course
from accounts.ledger.queries import balance
from classroom.activities import kinds, services
from classroom.activities.queries import audience
from classroom.gradebook.book import book_of
from classroom.gradebook.models import Standing
from classroom.gradebook.services import rulings, weights
from classroom.gradebook.typed import read_mark

SECTIONS = {"Ana": "A", "Bea": "A", "Carlos": "B", "Dani": "B"}


class Plain(kinds.Kind):
    def __init__(self, key):
        self.key, self.title = key, key.title()

    def url(self, activity):
        return "/"


class Term:
    def __init__(self, make_user, monkeypatch):
        for key in ("talks", "votes", "essays"):
            monkeypatch.setitem(kinds._kinds, key, Plain(key))
        self.teacher = make_user("teacher", role="teacher")
        self.course = Course.objects.create(name="Redes")
        self.course.teachers.add(self.teacher)
        self.by = {"course": self.course, "teacher": self.teacher}
        self.sections = {name: self.course.sections.create(name=name) for name in "AB"}
        self.places = {
            name: self.course.places.create(
                name=name,
                national_id=str(12345600 + number),
                email=f"{name.lower()}@example.org",
                section=self.sections[section],
                user=make_user(name.lower()),
            )
            for number, (name, section) in enumerate(SECTIONS.items())
        }
        self.api = f"/api/v1/courses/{self.course.pk}/"
        self.weigh("talks", 100)

    def open(self, title="Week 1", sections="", kind="talks", **more):
        chosen = [self.sections[name] for name in sections]
        return services.create(**self.by, kind=kind, title=title, sections=chosen, **more)

    def close(self, activity, **marks):
        """Whoever it is for and has no mark is absent. A mark pays ten credits a point."""
        results = {place.pk: services.Result(None) for place in audience(activity)}
        for name, mark in marks.items():
            results[self.places[name].pk] = services.Result(Decimal(str(mark)), int(10 * mark))
        services.close(activity=activity, results=results)
        return activity

    def played(self, title, sections="", kind="talks", **marks):
        return self.close(self.open(title, sections, kind), **marks)

    def let_in(self, activity, name):
        services.let_in(activity=activity, teacher=self.teacher, place=self.places[name])

    def rule(self, column, name, text, reason="A doctor's note"):
        cell = {"column": column, "place": self.places[name], "given": read_mark(text)}
        return rulings.rule(teacher=self.teacher, reason=reason, **cell)

    def weigh(self, kind, weight, policy="mean", drop=0):
        weights.weigh(**self.by, kind=kind, weight=weight, policy=policy, drop=drop)

    def row(self, name):
        """As "9.00 absent - = 4.50"."""
        book = book_of(self.course)
        [row] = [row for row in book.rows if row.place.name == name]
        cells = [row.cell(column) for column in book.columns]
        shown = [
            "-" if cell.standing == Standing.NOTHING else str(cell.value or cell.standing)
            for cell in cells
        ]
        return " ".join([*shown, "=", str(row.mark)])

    def credits(self, name):
        return balance(self.places[name].user)
