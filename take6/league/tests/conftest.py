import pytest

from take6.league import services
from take6.teams import services as teams
from testing.tables import a_course


class Season:
    """A course in which each student is a team."""

    def __init__(self, make_user, names):
        self.course, self.teacher, self.students = a_course(make_user, *names)
        teams.set_sizes(course=self.course, teacher=self.teacher, smallest=1, largest=2)
        self.teams = [
            teams.found(course=self.course, user=student, name=name)
            for student, name in zip(self.students, names, strict=True)
        ]

    def open(self, length, **more):
        plan = services.Plan(length=length, **more)
        self.league = services.open_league(course=self.course, teacher=self.teacher, plan=plan)
        return self.league

    def table(self):
        return self.league.deals.filter(is_finished=False).values_list("table", flat=True).first()


@pytest.fixture
def season(make_user):
    return lambda *names: Season(make_user, names)
