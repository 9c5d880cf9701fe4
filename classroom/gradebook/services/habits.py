from django.db import transaction

from accounts.courses.models import Course
from classroom.gradebook.filling.memory import Memory, after
from classroom.gradebook.models import Habit


@transaction.atomic
def remember_layout(*, course: Course, memory: Memory) -> None:
    kept, _is_new = Habit.objects.select_for_update().get_or_create(course=course)
    kept.layout = after(kept.layout, memory)
    kept.save(update_fields=["layout"])
