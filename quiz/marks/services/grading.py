from accounts.courses.models import Course
from accounts.models import User
from classroom.activities.models import Policy
from classroom.gradebook.services.weights import weigh
from quiz.models import KIND


def choose_policy(*, course: Course, teacher: User, policy: Policy) -> None:
    weigh(course=course, teacher=teacher, kind=KIND, policy=policy)
