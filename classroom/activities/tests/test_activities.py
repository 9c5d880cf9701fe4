from decimal import Decimal

import pytest

from accounts.courses.services import posts, sections
from accounts.courses.signals import claims_changed
from classroom.activities import queries, services
from classroom.activities.signals import marks_changed
from refusals import Refused


def names(places):
    return [place.name for place in places]


def seen_by(term, user):
    return [each.title for each in queries.visible_to(user, term.course).order_by("pk")]


def test_it_is_for_its_sections_and_its_visitors(term):
    mondays = term.open(sections="A")
    assert names(queries.audience(mondays)) == ["Ana", "Bea"]

    term.let_in(mondays, "Dani")
    assert names(queries.audience(mondays)) == ["Ana", "Bea", "Dani"]

    services.send_back(activity=mondays, teacher=term.teacher, place=term.places["Dani"])
    assert names(queries.audience(mondays)) == ["Ana", "Bea"]


def test_a_student_sees_no_draft_and_no_other_sections(term):
    term.open("All")
    term.open("Theirs", "B")
    draft = term.open("Next week", "A", draft=True)
    assert seen_by(term, term.places["Ana"].user) == ["All"]

    services.open_draft(activity=draft, teacher=term.teacher)

    assert seen_by(term, term.places["Ana"].user) == ["All", "Next week"]


def test_a_sections_teacher_runs_and_makes_only_what_is_for_it_alone(term, make_user):
    own = make_user("own", role="teacher")
    posts.appoint(**term.by, username="own", role="teacher", sections=[term.sections["A"]])
    for title, chosen in (("All", ""), ("Both", "AB"), ("Theirs", "B"), ("Ours", "A")):
        term.open(title, chosen)
    as_own = {"course": term.course, "teacher": own, "kind": "talks"}

    made = services.create(**as_own, title="Unsaid")

    assert made.section_ids == [term.sections["A"].pk]
    assert seen_by(term, own) == ["Ours", "Unsaid"]
    with pytest.raises(Refused, match="not_your_section"):
        services.create(**as_own, title="No", sections=[term.sections["B"]])


@pytest.mark.parametrize(
    ("first", "second", "columns"),
    [
        (("Week 1", "A"), ("week 1", "B"), 1),
        (("Week 1", "A"), ("Week 2", "B"), 2),
        (("Week 1", "A"), ("Week 1", "A"), 2),
        (("Week 1", "A"), ("Week 1", "AB"), 2),
        (("Week 1", ""), ("Week 1", "B"), 2),
        (("Week 1", "A"), ("Week 1", ""), 2),
        (("Week 1", "A"), ("Week 1", "B", "votes"), 2),
    ],
)
def test_one_title_in_different_sections_is_one_column(term, first, second, columns):
    assert len({term.open(*first).column, term.open(*second).column}) == columns


def test_a_changed_draft_finds_its_column_and_leaves_no_empty_one(term):
    mondays, draft = term.open("Week 1", "A"), term.open("Typo", "B", draft=True)
    change = {"teacher": term.teacher, "title": "Week 1", "sections": [term.sections["B"]]}

    services.change(activity=draft, **change)

    assert [draft.column] == [mondays.column] == list(term.course.columns.all())
    with pytest.raises(Refused, match="not_a_draft"):
        services.change(activity=mondays, **change)


def test_each_section_numbers_its_own(term):
    for title in ("1", "2"):
        term.open(title, "A")

    def next_for(*chosen):
        return queries.next_title(term.course, "talks", [term.sections[n] for n in chosen], str)

    assert (next_for("A"), next_for("B"), next_for()) == ("3", "1", "3")


def test_closing_pays_once_and_closing_again_takes_nothing_back(term):
    talk = term.played("Week 1", Ana=6, Bea=8)
    term.close(talk, Ana=10)
    assert (term.credits("Ana"), term.row("Ana")) == (60, "6.00 = 6.00")

    services.reopen(activity=talk)
    assert term.row("Ana") == "- = None"
    term.close(talk, Ana=7, Bea=5)

    assert (term.credits("Ana"), term.credits("Bea")) == (70, 80)


def test_a_place_that_a_later_closing_leaves_out_is_not_paid_twice_on_its_return(term):
    talk = term.played("Week 1", "A", Carlos=5)
    for marks, row in (({}, "- = None"), ({"Carlos": 5}, "5.00 = 5.00")):
        services.reopen(activity=talk)
        term.close(talk, **marks)
        assert (term.row("Carlos"), term.credits("Carlos")) == (row, 50)


def test_a_closed_activity_is_amended_for_one_student(term):
    talk, told = term.played("Week 1", Ana=6, Bea=8), []
    ana = term.places["Ana"].pk

    def listen(column_ids, place_ids, **_signal):
        told.append((column_ids, place_ids))

    marks_changed.connect(listen)
    services.amend(activity=talk, results={ana: services.Result(Decimal(9), 90)})

    assert [term.row(name) for name in ("Ana", "Bea")] == ["9.00 = 9.00", "8.00 = 8.00"]
    assert (term.credits("Ana"), told) == (90, [([talk.column_id], [ana])])


def test_a_place_is_paid_when_somebody_takes_it(term):
    anas = term.course.places.filter(name="Ana")
    anas.update(user=None)
    term.played("Week 1", Ana=6)
    assert term.credits("Ana") == 0

    anas.update(user=term.places["Ana"].user)
    claims_changed.send(None, course=term.course)

    assert term.credits("Ana") == 60


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda term: term.close(term.open(draft=True)), "draft"),
        (lambda term: term.let_in(term.played("1", "A"), "Dani"), "activity_closed"),
        (lambda term: services.delete(activity=term.played("1")), "has_marks"),
        (lambda term: term.open(" "), "bad_title"),
    ],
)
def test_what_cannot_be_done_is_refused(term, change, code):
    with pytest.raises(Refused, match=code):
        change(term)


def test_removing_a_section_neither_strands_an_activity_nor_widens_it(term):
    talk = term.open(sections="A")
    with pytest.raises(Refused, match="section_in_use"):
        sections.remove(section=term.sections["A"], teacher=term.teacher)

    term.close(talk, Ana=6)
    sections.remove(section=term.sections["A"], teacher=term.teacher)

    assert seen_by(term, term.places["Carlos"].user) == []
    assert term.row("Ana") == "6.00 = 6.00"


def test_a_program_opens_a_draft_and_lets_in_a_visitor(teachers, term):
    at = f"{term.api}activities/{term.open(sections='A', draft=True).pk}/"

    assert teachers.post(f"{at}open/").json()["state"] == "open"
    outsider = teachers.get(f"{at}outsiders/").json()["results"][0]
    teachers.put(f"{at}visitors/{outsider['place']}/")

    assert teachers.get(f"{at}visitors/").json()["results"] == [outsider]
    assert (outsider["name"], outsider["section"]) == ("Carlos", "B")
    assert teachers.delete(at).status_code == 204
    assert not term.course.columns.exists()
