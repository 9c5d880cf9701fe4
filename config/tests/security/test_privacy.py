import json

from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from accounts import personal_data
from accounts.courses.services import courses
from accounts.ledger.queries import balance
from accounts.models import User
from tables import audit


def everything_stored():
    return {
        model._meta.label: str(list(model._base_manager.values())) for model in apps.get_models()
    }


def where_is(text):
    return [label for label, rows in everything_stored().items() if text in rows]


def test_nothing_can_hold_an_account_back_from_deletion():
    ways = {
        relation.on_delete
        for relation in User._meta.get_fields(include_hidden=True)
        if relation.one_to_many or (relation.one_to_one and not relation.concrete)
    }

    assert not ways & {models.PROTECT, models.RESTRICT}


def test_a_download_has_the_students_own_data_and_nobody_elses(school):
    data = json.dumps(personal_data.export(school.student), cls=DjangoJSONEncoder)

    assert school.room.places["Ana"].national_id in data
    assert {"accounts", "ledger", "courses", "marks", "tables"} <= set(json.loads(data))
    for secret in (school.classmate.national_id, school.classmate.email, school.student.password):
        assert secret not in data


def test_after_a_deletion_the_ledger_balances_and_the_teacher_keeps_the_marks(school):
    User.objects.filter(pk=school.student.pk).update(
        username="unique.login", display_name="Unique Name", email="unique@example.org"
    )
    marks = school.room.marks(school.quiz)
    assert balance(school.student) > 0

    personal_data.delete_account(school.student)

    assert where_is("nique") == []
    assert school.room.marks(school.quiz) == marks
    assert audit.run().problems == []


def test_erasing_a_course_leaves_no_dni(school):
    dni = school.classmate.national_id
    assert where_is(dni)
    courses.change(course=school.course, teacher=school.teacher, name="Redes")
    school.course.refresh_from_db()

    courses.erase(course=school.course, teacher=school.teacher, name="Redes")

    assert where_is(dni) == where_is(school.classmate.email) == where_is("00000010X") == []
    assert audit.run().problems == []
