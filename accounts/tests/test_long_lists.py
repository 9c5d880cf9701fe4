import pytest
from rest_framework import serializers

from accounts.rest.bodies import validated


class NeverLookedAt(serializers.Field):
    def to_internal_value(self, data):
        pytest.fail("An entry was checked before its list's length.")


class Part(serializers.Serializer):
    ids = serializers.ListField(child=NeverLookedAt(), max_length=5000, required=False)


class Whole(Part):
    parts = Part(many=True, required=False)
    by_name = serializers.DictField(child=NeverLookedAt(), required=False)


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"ids": [1] * 5001}, "ids.* 5000 elements"),
        ({"parts": [{"ids": [1]}, {"ids": [1] * 5001}]}, "ids.* 5000 elements"),
        ({"parts": [{"ids": [1]}] * 1001}, "parts.* 1000 elements"),
        ({"parts": [{"ids": [1] * 5000}] * 6}, "25000 elements"),
        ({"by_name": dict.fromkeys(map(str, range(1001)), 1)}, "by_name.* 1000 elements"),
    ],
)
def test_a_lists_length_is_checked_before_its_entries(body, refusal):
    with pytest.raises(serializers.ValidationError, match=refusal):
        validated(Whole(data=body))


@pytest.mark.parametrize(
    ("topics", "cause"),
    [
        ([0] * 500_000, "topics: Ensure this field has no more than 5000 elements."),
        ([0] * 5000, "topics: 0: "),
        ([[]] * 100_000, "more than 100000 brackets"),
    ],
    ids=["too long", "all wrong", "too many lists"],
)
def test_the_refusal_is_short(client, make_user, topics, cause):
    teacher = make_user("marta", role="teacher")
    course = teacher.courses_taught.create(name="Optics")
    client.force_login(teacher)

    address = f"/api/v1/courses/{course.pk}/quizzes/"
    reply = client.post(address, {"topics": topics}, content_type="application/json")

    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert len(reply.content) < 2100
