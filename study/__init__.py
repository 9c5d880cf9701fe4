"""What a student does between classes: practice and homework."""

import old_names  # noqa: F401
