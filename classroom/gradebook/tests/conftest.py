from classroom.activities.tests.conftest import teachers, term  # noqa: F401
