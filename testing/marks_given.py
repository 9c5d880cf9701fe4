"""Every mark on the site, as the first release's routes give it."""

from django.test import Client

from accounts.courses.models import Course


def marks_given():
    def read(user, path):
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)
        reply = client.get(f"/api/v1/{path}")
        assert reply.status_code == 200, path
        return reply.json()

    found = {}
    for course in Course.objects.order_by("pk"):
        teacher, of_it = course.teachers.earliest("pk"), f"courses/{course.pk}"
        quizzes = [f"quizzes/{quiz.pk}/marks/" for quiz in course.quizzes.all()]
        for path in ("gradebook/", "insights/", *quizzes):
            found[f"{of_it}/{path}"] = read(teacher, f"{of_it}/{path}")
        for place in course.places.filter(removed=False).exclude(user=None):
            found[f"place {place.pk}"] = read(place.user, f"{of_it}/my-marks/")
    return found


def cut_to(shape, value):
    """`value` without the fields that have been added since `shape` was given."""
    if isinstance(shape, dict) and isinstance(value, dict):
        return {key: cut_to(shape[key], value[key]) for key in value if key in shape}
    if isinstance(shape, list) and isinstance(value, list) and len(shape) == len(value):
        return list(map(cut_to, shape, value))
    return value
