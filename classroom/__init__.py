"""What a course's activities share: material, activities, check-in, marks and the gradebook.
It knows no kind of activity: each registers itself."""

import old_names  # noqa: F401
