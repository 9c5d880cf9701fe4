from django.dispatch import Signal

# Sent with `course_id`, after the commit, when the terms that students may see have changed.
gate_moved = Signal()
