from accounts.courses.models import Course
from take6.league.models import League


def erase_course(course: Course) -> None:
    League.objects.filter(activity__course=course).delete()
