"""Times a course's imports and pages at two sizes, in CPU time, on a database of its own.

python -m benchmarks.courses
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from testing.scratch_site import scratch_site

Times = dict[str, float]


@contextmanager
def timing(times: Times, label: str) -> Iterator[None]:
    start = time.process_time()
    yield
    times[label] = time.process_time() - start


def measure(students: int, terms: int) -> Times:
    from django.test import Client

    from accounts.courses.models import Claim
    from accounts.courses.services import courses
    from accounts.models import Role, User

    times: Times = {}
    teacher = User.objects.create_user(f"teacher{students}", role=Role.TEACHER)
    course = courses.create(teacher=teacher, name="Benchmark")
    desk, at = Client(headers={"host": "localhost"}), course.get_absolute_url()
    desk.force_login(teacher)

    lists = {
        "roster": ("DNI,Name", "{n},Student {edit}{n}", students),
        "terms": ("Term,Topic,Description", "Term {n},{topic},What term {n} is{edit}", terms),
    }
    for kind, (header, line, count) in lists.items():
        for label, edit in (("import", ""), ("import, all changed", "x")):
            rows = [line.format(n=10**7 + n, topic=n % 20, edit=edit) for n in range(count)]
            with timing(times, f"{kind}: preview and {label}"):
                text = "\n".join([header, *rows])
                preview = desk.post(f"{at}{kind}/import/", {"text": text})["Location"]
                assert desk.get(preview).status_code == 200
                assert desk.post(preview).status_code == 302

    hall = course.places.all()[: students // 10]
    users = User.objects.bulk_create(User(username=f"student{place.pk}") for place in hall)
    Claim.objects.bulk_create(
        Claim(course=course, place=place, user=user, number=100)
        for place, user in zip(hall, users, strict=True)
    )
    for page in ("roster", "enrolment", "terms"):
        desk.get(f"{at}{page}/")
        with timing(times, f"{page} page"):
            assert desk.get(f"{at}{page}/").status_code == 200
    with timing(times, "approve a tenth of the class"):
        desk.post(f"{at}enrolment/approve/")
    assert course.places.exclude(user=None).count() == len(users)
    return times


def main() -> None:
    with scratch_site():
        measure(10, 10)
        small, large = measure(1_000, 500), measure(10_000, 5_000)
    print(f"{'students / terms':42}{'1,000/500':>12}{'10,000/5,000':>14}")
    for label, seconds in small.items():
        print(f"{label:42}{seconds:10.2f} s{large[label]:12.2f} s")


if __name__ == "__main__":
    main()
